import type { Reply } from '../contracts/routes'
import type { AssignmentView } from '../contracts/work'
import type { Labels } from '../domain/study'
import { call, type CallOptions } from './api'
import { outboxOf, shelfPrefix, type Seat } from './desk'
import { Shelf } from './shelf'
import { asAssignment, type Queue, type WorkRoutes } from './work-routes'

type Round = Reply<'practice'>

/** A practice answer, or the lesson that follows it: the same answer, with the right labels. */
export interface PracticeItem extends AssignmentView {
  round: Omit<Round, 'next'>
  lesson?: Pick<Reply<'attempt'>, 'labels' | 'remarks'> & { given: Labels }
}

const LESSON = 'lesson'

/** Whether this browser has practice to send or to read, which it may have after the server has let the person in. */
export const hasPracticeLeft = (seat: Seat): boolean =>
  outboxOf(seat, 'practice').pending().length > 0 || !!new Shelf(shelfPrefix(seat, 'practice')).get(LESSON)

/** A lesson is first in the queue, and stays in the browser until it is submitted as read. */
export function practising(seat: Seat): WorkRoutes<PracticeItem> {
  const prefix = shelfPrefix(seat, 'practice')
  const shelf = new Shelf<PracticeItem>(prefix)

  function queueOf({ next, ...round }: Round): Queue<PracticeItem> {
    if (shelf.isDurable) shelf.reread(prefix + LESSON)
    const item = shelf.get(LESSON) ?? (next && { ...asAssignment(next), round })
    const { done, left, bar: practice, score, pass_mark, ending } = round
    return {
      items: item ? [item] : [],
      progress: {
        done,
        left,
        seconds_left: null,
        closed: false,
        stage: 'reviewing',
        practice,
        score,
        pass_mark,
        ending,
      },
      reasons: [],
    }
  }
  const take = (name: string, options: CallOptions): Promise<Queue<PracticeItem>> =>
    call('practice', { name }, options).then(queueOf)

  return {
    kind: 'practice',
    take,
    async submit(item, { labels: given }, _, options) {
      if (item.lesson) {
        shelf.delete(LESSON)
        return take(seat.study, options)
      }
      const { round, ...key } = await call('attempt', { name: seat.study, id: item.id, labels: given }, options)
      shelf.set(LESSON, { ...item, id: `${item.id} ${LESSON}`, round, lesson: { ...key, given } })
      return queueOf(round)
    },
  }
}
