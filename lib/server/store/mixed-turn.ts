import type { MixedAs } from '../../domain/mixing'
import type { Item } from './items'
import { answersWithLabels, type PracticeAnswer } from './practice-answers'
import type { Turn } from './read-items'
import type { MemberScope } from './scope'

export interface OwnTurn {
  set: Item
  turn: Turn
  /** Set where the answer was mixed in. It then has no twin set, and `set` only stands in for one. */
  mixed?: PracticeAnswer & { as: MixedAs }
}

/** A mixed-in answer, in the shape that lets every route treat it as any other. */
export async function loadMixedTurn(scope: MemberScope, id: string): Promise<OwnTurn | undefined> {
  const row = await scope.tx.assignment.findFirst({
    where: { id, kind: 'mixed' },
    include: { reviews: { orderBy: { version: 'asc' } } },
  })
  if (!row) return undefined
  const { reviews, ...assignment } = row
  const [mixed] = await answersWithLabels(scope, { id: row.practiceId! })
  const review = reviews.length ? JSON.parse(reviews.at(-1)!.body) : undefined
  const turn = { ...assignment, review, notes: review, submissions: reviews.map((one) => one.submission!) }
  const { questionId, question, reading, checks, use } = mixed!
  const unheld = {
    id: 0,
    key: '',
    hash: '',
    sentences: null,
    handedOut: true,
    wanted: 0,
    places: 0,
    dispute: null,
    isLive: true,
    isOutside: false,
    needsReview: true,
  }
  const history = { doubtful: [], unblinded: [], unsuited: [], resolutions: [], amendments: [], turns: [turn] }
  return {
    set: { ...unheld, ...history, questionId, question, reading, checks },
    turn,
    mixed: { ...mixed!, as: use === 'cover' ? 'cover' : 'attention' },
  }
}
