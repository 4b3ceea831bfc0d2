import type { Estimate, Gate, Results } from '../domain/report-schema'
import { gateDetail } from './gates'
import { plural } from './wording'

/** Why a figure has no value. */
export function reasonText({ missing }: Estimate): string | undefined {
  switch (missing?.code) {
    case 'nothing':
      return 'There is nothing of this kind to score.'
    case 'absent':
      return `${plural(missing.count, 'answer is', 'answers are')} missing.`
    case 'open':
      return `${plural(missing.count, 'check is', 'checks are')} not decided yet.`
    case 'blind':
      return 'It needs labels that you are blind to, or that nobody has given.'
    case 'open_pairs':
      return `${plural(missing.count, 'pair is', 'pairs are')} not decided yet.`
    case 'unlinked':
      return 'The pairs do not link all the systems.'
    case 'inputs':
      return 'One of its inputs is not available.'
  }
}

export const withDetail = (gate: Gate): Gate & { detail: string } => ({ ...gate, detail: gateDetail(gate) })

const withReason = (estimate: Estimate): Estimate & { reason?: string } =>
  estimate.missing ? { ...estimate, reason: reasonText(estimate) } : estimate

export type Worded<R extends Results> = Omit<R, 'gates'> & { gates: ReturnType<typeof withDetail>[] }

/** The report as `score --json` and the API give it: a sentence beside each code. */
export const worded = <R extends Results>(report: R): Worded<R> => ({
  ...report,
  gates: report.gates.map(withDetail),
  systems: report.systems.map((system) => ({
    ...system,
    metrics: Object.fromEntries(Object.entries(system.metrics).map(([id, estimate]) => [id, withReason(estimate)])),
  })),
})
