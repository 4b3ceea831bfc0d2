import { median, percentiles, ratio, sum } from '../numbers'
import type { SystemRows } from '../outcomes/table'
import type { Telemetry } from '../report-schema'
import type { Answer, Run } from '../study'
import { MEASURED } from '../table-fields'

/** The rest of what answers record is summed. */
export const MEDIANS: (keyof Telemetry)[] = ['ttft_ms', 'decode_tok_s', 'prefill_tok_s', 'energy_j']

export interface Measures {
  isFailed: boolean
  measures?: Record<string, number>
}

export function measuresOf(answer: Answer): Measures['measures'] {
  let measures: Measures['measures']
  for (const field of MEASURED) if (typeof answer[field] === 'number') (measures ??= {})[field] = answer[field]
  return measures
}

/** All but the cost of a pass, which depends on the labels. */
export function telemetryOf(answers: Measures[], runs: Run[]): Telemetry {
  const completed = answers.filter((answer) => !answer.isFailed)
  const valuesOf = (field: string, among: Measures[]): number[] =>
    completed.every(({ measures }) => measures?.[field] !== undefined)
      ? among.flatMap(({ measures }) => measures?.[field] ?? [])
      : []
  const typical = (field: string): number | null => median(valuesOf(field, completed))
  const total = (field: string): number | null => {
    const values = valuesOf(field, answers)
    return values.length ? sum(values) : null
  }
  const memory = runs.map((run) => run.memory_bytes)
  return {
    ttft_ms: typical('ttft_ms'),
    ttft_p95_ms: percentiles(valuesOf('ttft_ms', completed), [0.95])[0] ?? null,
    decode_tok_s: typical('decode_tok_s'),
    prefill_tok_s: typical('prefill_tok_s'),
    energy_j: typical('energy_j'),
    input_tokens: total('input_tokens'),
    output_tokens: total('output_tokens'),
    cached_tokens: total('cached_tokens'),
    reasoning_tokens: total('reasoning_tokens'),
    cost_usd: total('cost_usd'),
    cost_per_pass_usd: null,
    memory_bytes: memory.every((bytes) => bytes !== undefined) ? Math.max(...memory) : null,
  }
}

export const measurementsOf = (answers: Measures[], telemetry: Telemetry): Record<string, Float64Array> =>
  Object.fromEntries(
    MEASURED.filter((field) => telemetry[field as keyof Telemetry] !== null).map((field) => [
      field,
      Float64Array.from(answers, ({ measures }) => measures?.[field] ?? NaN),
    ]),
  )

/** `share` is the system's strict pass. */
export const costPerPass = ({ telemetry, all }: SystemRows, share: number | null): number | null =>
  telemetry.cost_usd === null ? null : ratio(telemetry.cost_usd, Math.round((share ?? 0) * all.rows.length))
