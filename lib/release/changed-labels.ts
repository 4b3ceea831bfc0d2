import { z } from 'zod'
import { answerKey, describeAnswer, type AnswerName } from '../domain/study'
import type { FinalLabels, LabelsByCheck } from './final-labels'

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

type Check = Omit<ChangedLabel, 'before' | 'after'>

const asCheck = ({ a, b, seed, question, check }: FinalLabels['pairs'][number]): Check => ({
  system: a,
  against: b,
  seed,
  question,
  check,
})
const keyOf = ({ system, against, seed, question, check }: Check): string =>
  [system, against, seed, question, check].join('\t')

function indexed({ lists, answers, reasons, pairs }: FinalLabels): {
  listOf: (answer: AnswerName) => LabelsByCheck | undefined
  /** Gives nothing for a check that it lacks. */
  labelOf: (check: Check) => string | null | undefined
  reasonsOf: (check: Check) => string[]
} {
  const byAnswer = new Map(
    answers.map(([system, seed, question, at]) => [answerKey({ system, seed, question }), lists[at]!]),
  )
  const [byPair, byCheck] = [new Map(pairs.map((pair) => [keyOf(asCheck(pair)), pair.label])), new Map(reasons)]
  const listOf = (answer: AnswerName): LabelsByCheck | undefined => byAnswer.get(answerKey(answer))
  return {
    listOf,
    labelOf: (one) => (one.against ? byPair.get(keyOf(one)) : listOf(one)?.find(([id]) => id === one.check)?.[1]),
    reasonsOf: (one) => byCheck.get(`${answerKey(one)}\t${one.check}`) ?? [],
  }
}

/** Over the checks that both have. One that gets its first label has not changed. */
export function changedLabels(earlier: FinalLabels, now: FinalLabels): ChangedLabel[] {
  const [was, reasonsNow, changed] = [indexed(earlier), new Map(now.reasons), [] as ChangedLabel[]]
  for (const [system, seed, question, at] of now.answers) {
    const list = was.listOf({ system, seed, question })
    now.lists[at]!.forEach(([check, after], nth) => {
      const before = (list?.[nth]?.[0] === check ? list[nth] : list?.find(([id]) => id === check))?.[1]
      if (before === undefined || before === after) return
      const one = { system, seed, question, check }
      const reasons = reasonsNow.get(`${answerKey(one)}\t${check}`) ?? []
      const reason = before === null || reasons.length > was.reasonsOf(one).length ? reasons.at(-1) : undefined
      if (before !== null || reason) changed.push({ ...one, before, after, ...(reason && { reason }) })
    })
  }
  for (const pair of now.pairs) {
    const before = was.labelOf(asCheck(pair))
    if (before && before !== pair.label) changed.push({ ...asCheck(pair), before, after: pair.label })
  }
  return changed
}

/** What a label was before, only the earlier release can show. */
export function* changedLabelFaults(changed: ChangedLabel[], now: FinalLabels): Generator<string> {
  const { labelOf, reasonsOf } = indexed(now)
  for (const row of changed) {
    const what = `${row.check} of ${describeAnswer(row)}${row.against ? `, against ${row.against},` : ''}`
    if (labelOf(row) !== row.after) yield `${what} is listed as ${row.after ?? 'open'}, which it is not`
    if (row.reason && reasonsOf(row).at(-1) !== row.reason) yield `${what} was not sent back for the reason listed`
  }
}
