import { median, percentiles, ratio, sum } from '../numbers'
import type { SystemRows } from '../outcomes/table'
import type { Telemetry } from '../report-schema'
import { isFailed, type Answer, type Run } from '../study'
import { MEASURED } from '../table-fields'

/** The rest of what answers record is summed. */
export const MEDIANS: (keyof Telemetry)[] = ['ttft_ms', 'decode_tok_s', 'prefill_tok_s', 'energy_j']

/** All but the cost of a pass, which depends on the labels. */
export function telemetryOf(answers: Answer[], runs: Run[]): Telemetry {
  const completed = answers.filter((answer) => !isFailed(answer))
  const valuesOf = (field: string, among: Answer[]): number[] =>
    completed.every((answer) => typeof answer[field] === 'number')
      ? among.map((answer) => answer[field]).filter((value) => typeof value === 'number')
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

export const measurementsOf = (answers: Answer[], telemetry: Telemetry): Record<string, Float64Array> =>
  Object.fromEntries(
    MEASURED.filter((field) => telemetry[field as keyof Telemetry] !== null).map((field) => [
      field,
      Float64Array.from(answers, (answer) => (typeof answer[field] === 'number' ? answer[field] : NaN)),
    ]),
  )

/** `share` is the system's strict pass. */
export const costPerPass = ({ telemetry, all }: SystemRows, share: number | null): number | null =>
  telemetry.cost_usd === null ? null : ratio(telemetry.cost_usd, Math.round((share ?? 0) * all.rows.length))
