import { canonical, groupBy, unique } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { MISSING } from '../../domain/number-text'
import type { GateFault, Report } from '../../domain/report-schema'
import type { Run } from '../../domain/study'
import type { Scored } from '../scored'
import { is, list, n, series, withStop, type Words } from './parts'

const written = (value: unknown): string => (typeof value === 'string' ? value : canonical(value))
const valuesOf = (runs: Run[], field: string): string[] => unique(runs.map((run) => written(run[field] ?? '')))

function contamination(systems: Map<string, Run[]>, words: Words): object[] {
  const statements = Array.from(systems, ([system, own]) => ({
    system,
    said: valuesOf(own, 'contamination').filter(Boolean).map(withStop),
    exposed: unique(own.flatMap((run) => run.exposed_questions ?? [])).length,
  }))
  return Array.from(groupBy(statements, ({ said, exposed }) => canonical([said, exposed])).values(), (same) => ({
    systems: list(
      words,
      same.map(({ system }) => system),
      30,
    ),
    every: same.length === systems.size && same.length > 1,
    said: same[0]!.said,
    exposed: n(same[0]!.exposed),
  }))
}

function faultView(fault: GateFault, words: Words): object {
  const counts = Object.entries(fault).map(([field, value]) => [field, typeof value === 'number' ? n(value) : value])
  return {
    ...Object.fromEntries(counts),
    is: is(fault.code),
    ...('value' in fault && { value: JSON.stringify(fault.value) }),
    ...('seeds' in fault && {
      seeds: list(words, fault.seeds),
      seed_count: n(fault.seeds.length),
      systems: list(words, fault.systems, 4),
      every: fault.systems.length === fault.of && fault.of > 1,
    }),
    ...('runs' in fault && {
      runs: series(words, [
        ...fault.runs.map((run) => ({ ...run, more: null })),
        ...(fault.count > fault.runs.length ? [{ more: n(fault.count - fault.runs.length) }] : []),
      ]),
      every: fault.count === fault.of && fault.of > 1,
    }),
  }
}

export const failingGates = ({ gates }: Pick<Report, 'gates'>, words: Words): object[] =>
  gates
    .filter(({ passed }) => !passed)
    .map(({ id, faults }) => ({ id, name: words.gates[id], faults: faults.map((fault) => faultView(fault, words)) }))

export function conditionsView({ settings, runs, report }: Scored, events: StudyEvent[], words: Words): object {
  const { official, statistics, rubric, scope } = settings
  const systems = groupBy(runs, (run) => run.system)
  const equal = unique([...official.same, ...Object.keys(official.require)]).flatMap((field) => {
    const values = valuesOf(runs, field)
    return values.length === 1 && values[0] ? { field, value: values[0] } : []
  })
  const fields = official.disclose.filter((field) => field !== 'contamination' && valuesOf(runs, field).some(Boolean))
  const flagged = unique(eventsOfType(events, 'flagged').map(({ question }) => question))
  const failing = failingGates(report, words)
  return {
    scope,
    gates: n(report.gates.length),
    failing,
    failed: n(failing.length),
    equal: equal.length > 0 && { rows: equal },
    disclosed: fields.length > 0 && {
      fields,
      rows: Array.from(systems, ([id, own]) => ({
        id,
        cells: fields.map((field) =>
          valuesOf(own, field)
            .map((value) => value || MISSING)
            .join('; '),
        ),
      })),
    },
    contamination: contamination(systems, words),
    flagged: flagged.length > 0 && { count: n(flagged.length), questions: list(words, flagged) },
    clusters: n(report.clusters),
    few_clusters: report.clusters < 30,
    one_seed: report.systems.every(({ seeds }) => seeds.length === 1),
    partial_credit: rubric.partial_credit !== null && String(rubric.partial_credit),
    draws: n(statistics.draws),
    draw_seed: statistics.seed,
  }
}
