import { z } from 'zod'
import { indexBy } from '../domain/collections'
import type { StudyEvent } from '../domain/events'
import { answerKey, describeAnswer, nameOf, type AnswerName } from '../domain/study'
import { sendBacks, twinKeys } from './history'
import type { Scored } from './scored'

/** A line of `changed-labels.jsonl`. A label is null while its check is open. */
export const changedLabelSchema = z.object({
  system: z.string(),
  seed: z.int(),
  question: z.string(),
  check: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
  reason: z.string().optional().describe('Why it was sent back, if it was'),
})
export type ChangedLabel = z.infer<typeof changedLabelSchema>

export type Labelled = Pick<Scored, 'study' | 'labels'> & { events: StudyEvent[] }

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
  return (answer, check) =>
    recorded.get(`${twinKey(answer)}\t${check}`)?.map(({ reason }) => reason) ??
    rows.get(`${answerKey(answer)}\t${check}`) ??
    []
}

function labelsIn({ labels }: Labelled): (answer: AnswerName, check: string) => string | null | undefined {
  const answers = indexBy(labels, ({ answer }) => answerKey(answer))
  return (answer, id) => answers.get(answerKey(answer))?.decisions.find(({ check }) => check.id === id)?.label
}

/** Over the checks that both have. One that gets its first label has not changed. */
export function changedLabels(earlier: Labelled, now: Labelled): ChangedLabel[] {
  const [labelBefore, reasonsBefore, reasonsNow] = [labelsIn(earlier), reasonsIn(earlier), reasonsIn(now)]
  return now.labels.flatMap(({ answer, decisions }) =>
    decisions.flatMap(({ check: { id: check }, label: after }) => {
      const before = labelBefore(answer, check)
      if (before === undefined || before === after) return []
      const reasons = reasonsNow(answer, check)
      const reason =
        before === null || reasons.length > reasonsBefore(answer, check).length ? reasons.at(-1) : undefined
      return before === null && !reason ? [] : { ...nameOf(answer), check, before, after, ...(reason && { reason }) }
    }),
  )
}

/** What a label was before, only the earlier release can show. */
export function* changedLabelFaults(changed: ChangedLabel[], now: Labelled): Generator<string> {
  const [labelNow, reasonsNow] = [labelsIn(now), reasonsIn(now)]
  for (const row of changed) {
    const what = `${row.check} of ${describeAnswer(row)}`
    if (labelNow(row, row.check) !== row.after) yield `${what} is listed as ${row.after ?? 'open'}, which it is not`
    if (row.reason && reasonsNow(row, row.check).at(-1) !== row.reason)
      yield `${what} was not sent back for the reason listed`
  }
}
