import { compareText } from './collections'
import type { Results } from './report-schema'
import { inputsOf } from './settings'
import type { CompositeRules } from './settings'

export const FEWEST_QUESTIONS = 5

/**
 * A figure for a few questions is nearly an answer's labels beside its system. While any answer is still to be reviewed or
 * resolved, an owner could use that, so such slices are left out, and so is a composite that is made from one.
 */
export function withoutSmallSlices(report: Results, rules: CompositeRules | null): Results {
  const isOpen = report.gates.some(({ id, passed }) => !passed && (id === 'double_review' || id === 'adjudicated'))
  if (!isOpen) return report
  const contamination = report.contamination.filter(
    ({ exposed }) => Math.min(exposed, report.questions - exposed) >= FEWEST_QUESTIONS,
  )
  const systems = report.systems.map((system) => ({
    ...system,
    slices: system.slices.filter(({ id, answers }) =>
      id.includes(':')
        ? answers >= FEWEST_QUESTIONS * system.seeds.length
        : contamination.some((one) => one.id === system.id),
    ),
  }))
  const used = new Set((rules ? inputsOf(rules) : []).map((input) => input.slice(0, input.lastIndexOf('/'))))
  const usedIn = (some: Results['systems']): number =>
    some.flatMap(({ slices }) => slices).filter(({ id }) => used.has(id)).length
  if (usedIn(systems) === usedIn(report.systems)) return { ...report, systems, contamination }
  const ranksByIt = report.rank_by === 'composite'
  const without = systems.map((system) => ({
    ...system,
    composite: null,
    sensitivity: ranksByIt ? null : system.sensitivity,
  }))
  return { ...report, contamination, systems: ranksByIt ? without.sort((a, b) => compareText(a.id, b.id)) : without }
}
