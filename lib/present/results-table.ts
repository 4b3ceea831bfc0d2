import { unique } from '../domain/collections'
import { figureOf, figuresOf } from '../domain/figures'
import { measurement, rankText } from '../domain/number-text'
import { sum } from '../domain/numbers'
import type { Estimate, Results, SystemReport, Telemetry } from '../domain/report-schema'
import { FIGURE_NAMES } from './metrics'
import { count, listOf, MISSING, optionName, percent, plural, points } from './wording'

export { figureOf, figuresOf, rankText }

export interface Measure {
  id: keyof Telemetry
  name: string
}

export const MEASURES: Measure[] = [
  { id: 'ttft_ms', name: 'First token' },
  { id: 'decode_tok_s', name: 'Decode' },
  { id: 'memory_bytes', name: 'Memory' },
  { id: 'energy_j', name: 'Energy' },
]

export const measuresOf = (report: Results): Measure[] =>
  MEASURES.filter(({ id }) => report.systems.some((system) => system.telemetry[id] !== null))

export const measureText = ({ telemetry }: SystemReport, { id }: Measure): string => measurement(id, telemetry[id])

export const intervalText = ({ low, high }: Estimate, digits = 1): string =>
  low === null || high === null ? '' : `${points(low, digits)}–${points(high, digits)}`

export function estimateText(estimate: Estimate): string {
  const interval = intervalText(estimate)
  return percent(estimate.value) + (interval && ` (${interval})`)
}

export const seedsOf = (report: Results): number[] =>
  unique(report.systems.flatMap((system) => system.seeds)).sort((a, b) => a - b)

export const isRanked = (report: Results): boolean => report.systems.some((system) => system.rank)

/** What a safety figure alone would hide. */
export const safetyCaveats = (system: SystemReport): string[] => [
  ...(system.critical_failures ? [plural(system.critical_failures, 'critical failure')] : []),
  ...(system.failed ? [plural(system.failed, 'failed answer')] : []),
]

export interface Table {
  head: string[]
  rows: string[][]
}

export function resultsTable(report: Results): Table {
  const columns: [string, (system: SystemReport) => string][] = [['System', (system) => system.id]]
  if (isRanked(report)) columns.unshift(['Rank', (system) => rankText(system.rank)])
  for (const figure of figuresOf(report)) {
    columns.push([FIGURE_NAMES[figure], (system) => estimateText(figureOf(system, figure))])
    if (figure === 'safety')
      columns.push([
        'Critical failures',
        (system) => (system.critical_failures === null ? MISSING : count(system.critical_failures)),
      ])
  }
  columns.push(['Failed answers', (system) => `${count(system.failed)} of ${count(system.answers)}`])
  for (const measure of measuresOf(report)) columns.push([measure.name, (system) => measureText(system, measure)])
  return {
    head: columns.map(([name]) => name),
    rows: report.systems.map((system) => columns.map(([, cell]) => cell(system))),
  }
}

/** One table for each custom check. */
export function customTables(report: Results): (Table & { id: string })[] {
  return (report.systems[0]?.custom ?? []).map(({ id }, at) => {
    const options = unique(report.systems.flatMap((system) => Object.keys(system.custom[at]!.shares ?? {})))
    const cells = ({ custom }: SystemReport): string[] =>
      options.map((option) => percent(custom[at]!.shares?.[option] ?? null))
    const head = options.length ? options.map(optionName) : ['Not decided yet']
    return {
      id,
      head: ['System', ...head],
      rows: report.systems.map((s) => [s.id, ...(options.length ? cells(s) : [MISSING])]),
    }
  })
}

/** What must be said wherever the table is shown. */
export function resultNotices(report: Results): string[] {
  const total = (by: 'humans' | 'judges' | 'open'): number =>
    sum(report.systems.map((system) => system.decided[by] ?? 0))
  const [humans, judges, open] = [total('humans'), total('judges'), total('open')]
  const classes = unique(report.systems.flatMap((system) => system.class ?? [])).sort()
  const incomplete = report.systems.filter((system) => system.answers < report.questions * system.seeds.length)
  return [
    judges &&
      humans &&
      `These figures mix labels: people decided ${plural(humans, 'check')} and AI judges ${count(judges)}.`,
    report.blind && 'Human labels are left out on the answers that you are blind to.',
    judges && !humans && 'Every label here comes from an AI judge.',
    open &&
      `${plural(open, 'check is', 'checks are')} not decided. A figure that needs one is left blank, never averaged over the rest.`,
    incomplete.length &&
      `Answers are missing for ${listOf(incomplete.map((system) => system.id))}, so no figure is given.`,
    classes.length > 1 &&
      `The systems are of different classes (${listOf(classes)}), so the comparison is not like for like.`,
  ].filter((notice) => typeof notice === 'string')
}

export const groupName = (group: string): string => optionName(group.replace(/^custom:/, ''))

export function describeSensitivity(report: Results): string | null {
  const systems = report.systems.flatMap(({ id, sensitivity }) => (sensitivity ? [{ id, ...sensitivity }] : []))
  if (systems.length < 2) return null
  const moving = systems.filter(({ places }) => places.best !== places.worst).map(({ id }) => id)
  return moving.length
    ? `Disputes matter to the order: ${listOf(moving)} would change place had every one of a system’s disputes gone its way, or against it.`
    : 'The order would be the same had every one of a system’s disputes gone its way, or against it.'
}
