import { indexBy } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { isPassed } from '../../domain/mixing'
import { sum } from '../../domain/numbers'
import { PARTICIPANT } from '../../domain/permissions'
import { day, n } from './parts'

const isCover = (event: StudyEvent): boolean => event.type === 'reviewed_mixed' && event.as === 'cover'

/** The first time that one system was reviewed with no decided answer beside it, or is still waiting so. */
function firstAlone(events: StudyEvent[]): StudyEvent | undefined {
  const starts = events.flatMap(({ type }, at) => (type === 'lone_system' ? at : []))
  const start = starts.find((from, at) => {
    const span = events.slice(from, starts[at + 1])
    return !span.some(isCover) && (at === starts.length - 1 || span.some(({ type }) => type === 'reviewed'))
  })
  return start === undefined ? undefined : events[start]
}

/** What was mixed into the queues. Each person's last version counts, unless they were set aside afterwards or the item was voided. */
export function mixingView(events: StudyEvent[]): object {
  const setAside = new Map(eventsOfType(events, 'set_aside').map(({ member, date }) => [member, date]))
  const latest = [...indexBy(eventsOfType(events, 'reviewed_mixed'), ({ by, item }) => `${by} ${item}`).values()]
  const voided = new Set(eventsOfType(events, 'mixed_voided').flatMap(({ items }) => items))
  const standing = latest.filter(({ by, date, item }) => !voided.has(item) && date > (setAside.get(by!) ?? ''))
  const [cover, checks] = [standing.filter(isCover), standing.filter((one) => !isCover(one))]
  const alone = firstAlone(events)
  return {
    lone_system: alone && day(alone.date),
    cover: cover.length > 0 && {
      date: day(cover[0]!.date),
      reviews: n(cover.length),
      labels: n(sum(cover.map(({ asked }) => asked))),
      matched: n(sum(cover.map(({ right }) => right))),
    },
    attention: checks.length > 0 && { given: n(checks.length), passed: n(checks.filter(isPassed).length) },
    moved: n(new Set(eventsOfType(events, 'browser_reset').map(({ member }) => member)).size),
    participants: n(eventsOfType(events, 'joined').filter(({ roles }) => roles.includes(PARTICIPANT)).length),
  }
}
