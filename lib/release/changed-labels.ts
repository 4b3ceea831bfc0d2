import { z } from 'zod'
import { hasPairs } from '../domain/checks'
import { ensure, indexBy } from '../domain/collections'
import { deciderFor } from '../domain/final-labels'
import { percent } from '../domain/number-text'
import { tabulate } from '../domain/outcomes/build'
import { SCORER } from '../domain/scorer'
import { answerKey, describeAnswer, nameOf, type AnswerName, type Study } from '../domain/study'
import { sendBacks, twinKeys, type Labelled } from './history'

/** A line of `changed-labels.jsonl`. A label is null while its check is open. */
export const changedLabelSchema = z.object({
  system: z.string(),
  against: z
    .string()
    .optional()
    .describe('The other system of a pair, whose label is the share of it that `system` won'),
  seed: z.int(),
  question: z.string(),
  check: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
  reason: z.string().optional().describe('Why it was sent back, if it was'),
})
export type ChangedLabel = z.infer<typeof changedLabelSchema>

/** Why a check has been sent back, each time. The rows say it for a folder with no history. */
function reasonsIn({ study, events }: Labelled): (answer: AnswerName, check: string) => string[] {
  const twinKey = twinKeys(study)
  const recorded = sendBacks(events, twinKey)
  const rows = new Map<string, string[]>()
  for (const row of study.adjudications)
    for (const [check, label] of Object.entries(row.labels)) {
      const key = `${answerKey(row)}\t${check}`
      if (label === null) rows.set(key, [...(rows.get(key) ?? []), row.reason])
    }
  if (recorded.size + rows.size === 0) return () => []
  return (answer, check) =>
    recorded.get(`${twinKey(answer)}\t${check}`)?.map(({ reason }) => reason) ??
    rows.get(`${answerKey(answer)}\t${check}`) ??
    []
}

/** An answer's final labels by check, null where one is open. */
function labelsIn({ study }: Labelled): (answer: AnswerName) => Map<string, string | null> {
  const [answers, decide] = [indexBy(study.answers, answerKey), deciderFor(study)]
  return (name) => {
    const answer = answers.get(answerKey(name))
    return new Map(answer && decide(answer).decisions.map(({ check, label }) => [check.id, label]))
  }
}

const keyOf = ({ system, against, seed, question, check }: Omit<ChangedLabel, 'before' | 'after'>): string =>
  [system, against, seed, question, check].join('\t')

/** Each pair's label on each prompt, as `after`. */
function pairLabels(study: Study): Map<string, Omit<ChangedLabel, 'before'>> {
  if (!hasPairs(study.settings.rubric)) return new Map()
  const { table, pairs: listed } = tabulate(study, SCORER)
  const rows = table.pairs!.prompts.flatMap(({ human, unaided }, prompt) =>
    listed.map(({ a, b, seed, question }, at) => {
      const { wins, games } = human.games[at] ? human : unaided
      const check = `preference:${study.settings.rubric.preferences![prompt]!.id}`
      return { system: a, against: b, seed, question, check, after: games[at] ? percent(wins[at]! / games[at]) : null }
    }),
  )
  return indexBy(rows, keyOf)
}

/** What it takes of a release to say what has changed since. Answers that were labelled alike share their entry. */
export interface Earlier {
  answers: Map<string, Map<string, { label: string | null; sentBack: number }>>
  pairs: ReturnType<typeof pairLabels>
}

export function earlierLabels(earlier: Labelled): Earlier {
  const [labelsOf, reasonsOf] = [labelsIn(earlier), reasonsIn(earlier)]
  const [answers, known]: Earlier['answers'][] = [new Map(), new Map()]
  for (const answer of earlier.study.answers) {
    const checks = Array.from(
      labelsOf(answer),
      ([check, label]) => [check, { label, sentBack: reasonsOf(answer, check).length }] as const,
    )
    answers!.set(
      answerKey(answer),
      ensure(known!, JSON.stringify(checks), () => new Map(checks)),
    )
  }
  return { answers: answers!, pairs: pairLabels(earlier.study) }
}

/** Over the checks that both have. One that gets its first label has not changed. */
export function changedLabels(earlier: Earlier, now: Labelled): ChangedLabel[] {
  const [labelsNow, reasonsNow] = [labelsIn(now), reasonsIn(now)]
  const answers = now.study.answers.flatMap((answer) => {
    const was = earlier.answers.get(answerKey(answer))
    return [...labelsNow(answer)].flatMap(([check, after]) => {
      const { label: before, sentBack = 0 } = was?.get(check) ?? {}
      if (before === undefined || before === after) return []
      const reasons = reasonsNow(answer, check)
      const reason = before === null || reasons.length > sentBack ? reasons.at(-1) : undefined
      return before === null && !reason ? [] : { ...nameOf(answer), check, before, after, ...(reason && { reason }) }
    })
  })
  const pairs = [...pairLabels(now.study)].flatMap(([key, { after, ...pair }]) => {
    const before = earlier.pairs.get(key)?.after
    return before && before !== after ? { ...pair, before, after } : []
  })
  return [...answers, ...pairs]
}

/** What a label was before, only the earlier release can show. */
export function* changedLabelFaults(changed: ChangedLabel[], now: Labelled): Generator<string> {
  const [labelsNow, reasonsNow] = [labelsIn(now), reasonsIn(now)]
  const pairs = pairLabels(now.study)
  for (const row of changed) {
    const what = `${row.check} of ${describeAnswer(row)}${row.against ? `, against ${row.against},` : ''}`
    if ((row.against ? pairs.get(keyOf(row))?.after : labelsNow(row).get(row.check)) !== row.after)
      yield `${what} is listed as ${row.after ?? 'open'}, which it is not`
    if (row.reason && reasonsNow(row, row.check).at(-1) !== row.reason)
      yield `${what} was not sent back for the reason listed`
  }
}
