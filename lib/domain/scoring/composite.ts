import { mean, NOISE, sum } from '../numbers'
import type { Composite } from '../report-schema'
import type { CompositeRules } from '../settings'

export function compose(
  rules: CompositeRules,
  input: (name: string) => number,
): Omit<Composite, 'low' | 'high' | 'inputs'> {
  const average = (names: string[]): number => mean(names.map(input)) ?? 1
  const fallsShort = (name: string): boolean => input(name) < 1 - NOISE

  const tiers = rules.tiers.map((tier) => ({ id: tier.id, value: average(tier.inputs) }))
  const core =
    sum(rules.tiers.map((tier, at) => tier.weight * tiers[at]!.value)) / sum(rules.tiers.map((tier) => tier.weight))

  const critical = rules.critical.map(({ input: id, floor, caused_by }) => {
    const waived_for = caused_by.filter(fallsShort)
    return { id, factor: waived_for.length ? 1 : floor + (1 - floor) * input(id), waived_for }
  })
  const factor = critical.reduce((product, one) => product * one.factor, 1)

  const share = rules.excellence?.share ?? 0
  const excellence = rules.excellence
    ? { conditions: average(rules.excellence.conditions), value: average(rules.excellence.inputs) }
    : null
  const earned = ((1 - share) * core + (excellence ? share * excellence.conditions * excellence.value : 0)) * factor

  const lowest = rules.ceilings.filter(({ requires }) => requires.some(fallsShort)).sort((a, b) => a.max - b.max)[0]
  const ceiling = lowest?.max ?? 1
  const bound_by = lowest && ceiling < earned ? lowest.id : null
  return { core, factor, earned, ceiling, value: Math.min(earned, ceiling), tiers, excellence, critical, bound_by }
}
