import { indexBy, sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { answerKey, describeAnswer, describeRun, runKey, type Run, type RunName } from '../../domain/study'
import type { Arrival } from '../../folder/assemble'
import type { ParsedFolder } from '../../folder/parse'
import { listOf, plural } from '../../present/wording'
import type { StoredAnswer, StoredStudy } from '../store/stored-study'

export interface RunPlan {
  added: Run[]
  retiredRuns: Run[]
  retiredAnswers: StoredAnswer[]
  replaced: RunName[]
}

const LISTED = 5

/** A run is replaced whole: once one of its answers differs, those that the files do not bring again are retired too. */
export function planRuns(
  stored: StoredStudy,
  { runs, faults }: ParsedFolder,
  arrivals: Arrival[],
  mayReplace: boolean,
): RunPlan {
  const knownRuns = indexBy(stored.runs, runKey)
  const knownAnswers = indexBy(stored.answers, ({ raw }) => answerKey(raw))
  const added = runs.filter((run) => !sameValue(knownRuns.get(runKey(run)), run))
  const changedRuns = added.filter((run) => knownRuns.has(runKey(run)))
  const changedAnswers = arrivals
    .filter(({ raw, reading }) => reading && knownAnswers.has(answerKey(raw)))
    .map(({ raw }) => raw)
  const rerun = new Set(changedAnswers.map(runKey))
  const unchanged = new Set(arrivals.filter(({ reading }) => !reading).map(({ raw }) => answerKey(raw)))
  const retiredAnswers = stored.answers.filter(({ raw }) => rerun.has(runKey(raw)) && !unchanged.has(answerKey(raw)))

  if (!mayReplace && changedRuns.length + changedAnswers.length > 0) {
    const differing = (row: Record<string, unknown>, before: Record<string, unknown>): string =>
      listOf(Object.keys({ ...row, ...before }).filter((field) => !sameValue(row[field], before[field])))
    const listed = [
      ...changedRuns
        .slice(0, LISTED)
        .map(
          (run) =>
            `${faults.placeOf(run)}: ${describeRun(run)} differs in ${differing(run, knownRuns.get(runKey(run))!)}`,
        ),
      ...changedAnswers
        .slice(0, LISTED)
        .map(
          (raw) =>
            `${faults.placeOf(raw)}: ${describeAnswer(raw)} differs in ${differing(raw, knownAnswers.get(answerKey(raw))!.raw)}`,
        ),
    ]
    const counts = [
      ...(changedAnswers.length > 0 ? [plural(changedAnswers.length, 'answer')] : []),
      ...(changedRuns.length > 0 ? [plural(changedRuns.length, 'run record')] : []),
    ]
    const rest = retiredAnswers.length - changedAnswers.length
    const whole =
      rest > 0 ? `, and would also retire the ${plural(rest, 'answer')} of those runs that the files do not have` : ''
    throw new Problem(
      'needs_replacing',
      `The files differ from the study in ${listOf(counts)} under the same names. Is this another seed? Replacing the runs needs a reason${whole}.`,
      listed,
    )
  }

  return {
    added,
    retiredRuns: changedRuns.map((run) => knownRuns.get(runKey(run))!),
    retiredAnswers,
    replaced: [...indexBy<RunName, string>([...changedRuns, ...changedAnswers], runKey).values()],
  }
}
