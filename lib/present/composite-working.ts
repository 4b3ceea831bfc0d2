import { NOISE, sum } from '../domain/numbers'
import type { Composite, Results } from '../domain/report-schema'
import type { CompositeRules } from '../domain/settings'
import type { Breakdown } from './breakdowns'
import { capitalise, decimal, listOf, percent } from './wording'

const shown = (value: number): string => decimal(value, 3)

function steps(rules: CompositeRules, score: Composite): [step: string, working: string, value: number][] {
  const input = (name: string): number => score.inputs.find(({ id }) => id === name)!.value
  const named = (names: string[]): string =>
    listOf(
      names.map((name) => `${name} ${shown(input(name))}`),
      Infinity,
    )
  const mean = (names: string[]): string => (names.length > 1 ? `Mean of ${named(names)}` : named(names) || 'None')
  const weighted = rules.tiers.map(({ weight }, at) => `${weight} × ${shown(score.tiers[at]!.value)}`).join(' + ')
  const weights = Number(sum(rules.tiers.map(({ weight }) => weight)).toPrecision(12))
  const { excellence } = rules
  const base =
    excellence && score.excellence
      ? `((1 − ${excellence.share}) × ${shown(score.core)} + ${excellence.share} × ${shown(score.excellence.conditions)} × ${shown(score.excellence.value)})`
      : shown(score.core)
  type Step = ReturnType<typeof steps>[number]
  return [
    ...rules.tiers.map(({ id, inputs }, at): Step => [`Tier ${id}`, mean(inputs), score.tiers[at]!.value]),
    ['Core', `(${weighted}) ÷ ${weights}`, score.core],
    ...(excellence && score.excellence
      ? ([
          ['Conditions for excellence', mean(excellence.conditions), score.excellence.conditions],
          ['Excellence', mean(excellence.inputs), score.excellence.value],
        ] satisfies Step[])
      : []),
    ...score.critical.map(({ id, factor, waived_for }, at): Step => {
      const { floor } = rules.critical[at]!
      const working = waived_for.length
        ? `Waived: its root cause is paid for once, in ${named(waived_for)}`
        : `${floor} + (1 − ${floor}) × ${shown(input(id))}`
      return [`Critical factor for ${id}`, working, factor]
    }),
    ['Earned', [base, ...score.critical.map(({ factor }) => shown(factor))].join(' × '), score.earned],
    ...rules.ceilings.map(({ id, max, requires }): Step => {
      const short = requires.filter((name) => input(name) < 1 - NOISE)
      return [`Ceiling ${id}`, short.length ? `Applies, for ${named(short)}` : 'Lifted', short.length ? max : 1]
    }),
    ['Composite', score.bound_by ? `Held down by the ceiling ${score.bound_by}` : 'As earned', score.value],
  ]
}

/** How each system's composite was built, step by step. */
export function compositeTables({ systems }: Results, rules: CompositeRules | null): Breakdown[] {
  return systems.flatMap(({ id, composite }) =>
    rules && composite
      ? {
          title: `${id}: ${percent(composite.value)}`,
          note: '',
          head: ['Step', 'Working', 'Value'],
          rows: steps(rules, composite).map(([step, working, value]) => [step, working, shown(value)]),
        }
      : [],
  )
}

/** Each system's composite beside its tiers, with whatever else moved it. */
export function compositeSummary({ systems }: Results): Breakdown | null {
  const scored = systems.flatMap(({ id, composite }) => (composite ? { id, ...composite } : []))
  if (scored.length === 0) return null
  const causes = scored.map(({ excellence, factor, bound_by }) =>
    capitalise(
      listOf(
        [
          excellence && 'excellence',
          factor < 1 - NOISE && 'a critical factor',
          bound_by && `the ceiling ${bound_by}`,
        ].filter((one) => typeof one === 'string'),
      ),
    ),
  )
  const isMoved = causes.some(Boolean)
  return {
    title: 'Composite by tier',
    note: '',
    head: [
      'System',
      ...scored[0]!.tiers.map(({ id }) => `Tier ${id}`),
      'Composite',
      ...(isMoved ? ['Also shaped by'] : []),
    ],
    rows: scored.map(({ id, tiers, value }, at) => [
      id,
      ...tiers.map((tier) => percent(tier.value)),
      percent(value),
      ...(isMoved ? [causes[at]!] : []),
    ]),
  }
}
