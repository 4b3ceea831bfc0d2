import { groupBy, indexBy, sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { answerKey, describeRun, runKey, runsOf, type RawAnswer } from '../../domain/study'
import type { ParsedFolder } from '../../folder/parse'
import type { StoredStudy } from '../store/stored-study'

/** Moves each run that differs from the study's run of its name to a seed of its own. Gives what to tell the person. */
export function moveToOtherSeeds(stored: StoredStudy, folder: ParsedFolder): string[] {
  const known = indexBy(
    stored.answers.map(({ raw }) => raw),
    answerKey,
  )
  const runs = [...runsOf({ runs: stored.runs, answers: [...known.values()] }), ...runsOf(folder)]
  const isHeld = (answer: RawAnswer, seed: number): boolean =>
    sameValue(known.get(answerKey({ ...answer, seed })), { ...answer, seed })
  return [...groupBy(folder.answers, runKey)].flatMap(([key, answers]) => {
    const { system, seed: old } = answers[0]!
    if (answers.every((answer) => !known.has(answerKey(answer)) || isHeld(answer, old))) return []
    const seeds = runs.filter((run) => run.system === system).map((run) => run.seed)
    // The same files a second time are the seed that they became.
    const seed = seeds.find((one) => answers.every((answer) => isHeld(answer, one))) ?? Math.max(...seeds) + 1
    if (folder.pairs.length + folder.preferences.length > 0)
      throw new Problem(
        'invalid',
        'The files have pairs, which name their seed. To import them as another, change it in the files.',
      )
    runs.push({ system, seed })
    for (const row of [...answers, ...folder.runs, ...folder.reviews, ...folder.adjudications])
      if (runKey(row) === key) row.seed = seed
    return `The files’ run of ${describeRun({ system, seed: old })} is read as seed ${seed}.`
  })
}
