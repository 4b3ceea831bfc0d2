import { checksOf } from '../../domain/checks'
import { indexBy, unique } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { can, isReviewing } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import { asksTheSame } from '../../domain/protocol'
import { changedChecks, type ChangedChecks } from '../../domain/reopening'
import type { Settings } from '../../domain/settings'
import type { Question } from '../../domain/study'
import { factNotice } from '../../present/amendments'
import { listOf, plural } from '../../present/wording'
import { isSeated } from './seats'
import type { StoredSet, StoredStudy } from './stored-study'

export interface ReopenedSet extends ChangedChecks {
  set: StoredSet
  /** Reviewers who were in its consensus, and give way to people who were not. */
  replaced: number[]
  /** Those who were in it, and label again for want of anyone else. */
  relabelling: number[]
  /** Its reviews whose author cannot go on with them. */
  stranded: number
  isJudged: boolean
}

export interface Reopening {
  stored: StoredStudy
  sets: Map<number, ReopenedSet>
  /** Empty where no label is touched. */
  summary: string
  notices: string[]
}

export const wasSeen = (set: StoredSet): boolean => set.handedOut || set.reviews.length + set.resolutions.length > 0
export const mayGoOn = (stored: StoredStudy, set: StoredSet, memberId: number): boolean =>
  can(stored.members.get(memberId)!.roles, 'review') &&
  isSeated(stored.members.get(memberId)!) &&
  !set.unblinded.includes(memberId)
function afterConsensus(stored: StoredStudy, set: StoredSet): Pick<ReopenedSet, 'replaced' | 'relabelling'> {
  const reviewers = set.reviews.map(({ memberId }) => memberId)
  const able = reviewers.filter((id) => mayGoOn(stored, set, id))
  const informed = able.filter((id) => set.disputers.includes(id))
  if (informed.length === 0) return { replaced: [], relabelling: [] }
  const involved = [...reviewers, ...set.uncounted, ...set.disputers, ...set.unblinded]
  const outsiders = [...stored.members.values()].filter(
    (member) => isReviewing(member) && !involved.includes(member.id),
  )
  const spare = Math.max(0, outsiders.length - (reviewers.length - able.length))
  return { replaced: informed.slice(0, spare), relabelling: informed.slice(spare) }
}

function itemsIn(sets: ReopenedSet[]): string {
  const pairs = sets.filter(({ set }) => set.reading.rival).length
  const answers = sets.length - pairs
  return listOf([...(answers ? [plural(answers, 'answer')] : []), ...(pairs ? [plural(pairs, 'pair')] : [])])
}

/** Which labels a change of rubric or facts would void. `stored` is the study before it. */
export function planReopening(
  stored: StoredStudy,
  { rubric }: Settings,
  changed: { id: number; question: Question }[],
): Reopening {
  const [before, after] = [indexBy(stored.questions, ({ id }) => id), indexBy(changed, ({ id }) => id)]
  const isSameRubric = asksTheSame(stored.settings.rubric, rubric)
  const sets: Reopening['sets'] = new Map()
  const judged = new Set(
    [...stored.answers, ...stored.pairs].flatMap(({ set, judges }) => (judges.length > 0 ? set : [])),
  )
  for (const set of stored.sets.filter(({ questionId }) => !isSameRubric || after.has(questionId))) {
    if (!wasSeen(set) && !judged.has(set)) continue
    const { question } = before.get(set.questionId)!
    const change = changedChecks(
      checksOf(stored.settings.rubric, question, set.reading),
      checksOf(rubric, after.get(set.questionId)?.question ?? question, set.reading),
    )
    if (change.affected.length > 0)
      sets.set(set.id, {
        ...change,
        set,
        stranded: set.reviews.filter(({ memberId }) => !mayGoOn(stored, set, memberId)).length,
        isJudged: judged.has(set),
        ...(change.asked.length ? afterConsensus(stored, set) : { replaced: [], relabelling: [] }),
      })
  }
  const notices = changed.flatMap(({ id, question }) => factNotice(before.get(id)!.question, question))
  return { stored, sets, notices, summary: summaryOf([...sets.values()]) }
}

export function summaryOf(sets: ReopenedSet[]): string {
  const reviewed = sets.filter(({ set }) => set.reviews.length > 0)
  const reopened = reviewed.filter(({ asked }) => asked.length > 0)
  const gone = unique(reviewed.flatMap(({ affected, asked }) => affected.filter((id) => !asked.includes(id))))
  const reviews = plural(sum(reopened.map(({ set }) => set.reviews.length)), 'review')
  const stranded = sum(reopened.map((one) => one.stranded))
  const replaced = sum(reopened.map((one) => one.replaced.length))
  const discussed = reopened.filter(({ relabelling }) => relabelling.length > 0).length
  const summary = [
    reopened.length &&
      `Reopens ${listOf(unique(reopened.flatMap(({ asked }) => asked)))} on ${itemsIn(reopened)} (${reviews}); their other labels are kept.`,
    stranded &&
      `Someone new must redo ${plural(stranded, 'review')} whole, since the author is imported, removed or unblinded.`,
    replaced &&
      `People who were not in a consensus redo ${plural(replaced, 'review')} whole, since its author has seen the other’s labels.`,
    discussed &&
      `On ${plural(discussed, 'answer')}, reviewers label again after seeing each other’s labels in a consensus, and releases count those checks.`,
    gone.length && `Retires the labels for ${listOf(gone)}.`,
    sets.some(({ isJudged }) => isJudged) && 'Judges’ labels for the changed checks are retired.',
  ]
  return summary.filter(Boolean).join(' ')
}

export function requireConsent(summary: string, consents: boolean | undefined): void {
  if (summary && !consents) throw new Problem('reopens', 'This changes checks that have labels.', [summary])
}

/** The questions with an answer that has labels or has been handed out. */
export const labelledQuestions = (stored: StoredStudy): Set<number> =>
  new Set([
    ...stored.sets.filter(wasSeen).map((set) => set.questionId),
    ...[...stored.answers, ...stored.pairs].filter(({ judges }) => judges.length > 0).map(({ set }) => set.questionId),
  ])
