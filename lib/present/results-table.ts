import { unique } from '../domain/collections'
import { distributionOf, figureOf, figuresOf, isPreference, kindsOfFigure, scaleOf } from '../domain/figures'
import { measurement, rankText } from '../domain/number-text'
import { sum } from '../domain/numbers'
import type { Estimate, Results, SystemReport, Telemetry } from '../domain/report-schema'
import { figureName, notationOf, type Notation } from './metrics'
import { preferenceNotices } from './preferences'
import { unusedJudges } from './sample'
import type { Table } from './table'
import { count, decimal, listOf, MISSING, optionName, percent, plural } from './wording'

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

export const intervalText = ({ low, high }: Estimate, { span }: Notation, digits = 1): string =>
  low === null || high === null ? '' : span(low, high, digits)

/** What is known of a figure that has no value yet. */
export function boundsText({ least, most, present }: Estimate, { value }: Notation): string {
  if (least !== undefined && most !== undefined) return `${value(least)} to ${value(most)}`
  return typeof present?.value === 'number' ? `${value(present.value)} of the ${count(present.answers)} present` : ''
}

export function estimateText(estimate: Estimate, notation: Notation): string {
  const aside = intervalText(estimate, notation) || boundsText(estimate, notation)
  return notation.value(estimate.value) + (aside && ` (${aside})`)
}

export const seedsOf = (report: Results): number[] =>
  unique(report.systems.flatMap((system) => system.seeds)).sort((a, b) => a - b)

export const isRanked = (report: Results): boolean => report.systems.some((system) => system.rank)

/** What a safety figure alone would hide. */
export const safetyCaveats = (system: SystemReport): string[] => [
  ...(system.critical_failures ? [plural(system.critical_failures, 'critical failure')] : []),
  ...(system.failed ? [plural(system.failed, 'failed answer')] : []),
]

export function resultsTable(report: Results): Table {
  const columns: [string, (system: SystemReport) => string][] = [['System', (system) => system.id]]
  if (isRanked(report)) columns.unshift(['Rank', (system) => rankText(system.rank)])
  for (const figure of figuresOf(report)) {
    columns.push([figureName(figure), (system) => estimateText(figureOf(system, figure), notationOf(report, figure))])
    if (isPreference(figure)) columns.push(['Rating', (system) => decimal(figureOf(system, figure).rating ?? null, 0)])
    if (
      scaleOf(report, figure) &&
      report.systems.some((system) => (figureOf(system, figure).answers ?? Infinity) < system.answers)
    )
      columns.push(['Answers rated', (system) => String(figureOf(system, figure).answers ?? MISSING)])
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
    const { options, hasFailed, rows } = distributionOf(report, at)
    const head = options.length
      ? [...options.map(optionName), ...(hasFailed ? ['Failed answers'] : [])]
      : ['Not decided yet']
    return {
      id,
      head: ['System', ...head],
      rows: report.systems.map((system, row) => [system.id, ...(rows[row]?.map(percent) ?? head.map(() => MISSING))]),
    }
  })
}

/** Whether any label that the reader may see has been given, or any figure can do without. */
export const hasResults = (report: Results): boolean =>
  !!report.preferences?.some(({ decided }) => decided.humans + decided.judges > 0) ||
  report.systems.some(
    (system) =>
      system.decided.humans + system.decided.judges > 0 ||
      figuresOf(report).some((figure) => figureOf(system, figure).value !== null),
  )

/** What must be said wherever the table is shown. A blind reader is told apart what is left out. */
export function resultNotices(report: Results): string[] {
  const total = (by: 'humans' | 'judges' | 'open'): number =>
    sum(report.systems.map((system) => system.decided[by] ?? 0))
  const [humans, judges, open] = [total('humans'), total('judges'), total('open')]
  const estimates = report.systems.flatMap(({ metrics }) => Object.values(metrics))
  const { isEstimated, isPlain, isHeldBack } = kindsOfFigure(report.systems)
  const isBounded = estimates.some(({ least }) => least !== undefined)
  const classes = unique(report.systems.flatMap((system) => system.class ?? [])).sort()
  const incomplete = report.systems.filter((system) => system.answers < report.questions * system.seeds.length)
  return [
    isEstimated &&
      `Figures are estimates from people’s labels on ${count(report.sampled_questions!)} of ${plural(report.questions, 'question')}, drawn at random.${judges ? ' Judges’ labels only narrow them.' : ''}`,
    ...unusedJudges(report),
    judges &&
      humans &&
      isPlain &&
      `${isEstimated ? 'Those whose sample is not finished' : 'These figures'} mix labels: people decided ${plural(humans, 'check')} and AI judges ${count(judges)}. A system with both has no intervals.`,
    judges && !humans && !report.blind && 'Every label comes from an AI judge.',
    open &&
      isHeldBack &&
      `${plural(open, 'check is', 'checks are')} not decided. A figure that needs one is never averaged over the rest: ${isBounded ? 'it is given as the range from all of them going against the system to all going its way' : 'it is left blank'}.`,
    estimates.some(({ missing }) => missing?.code === 'blind') &&
      'Some answers have no label that counts for you, because no AI judge labelled them or the judges disagree, and a figure is never averaged over the rest. Import a judge’s labels where there are none, or unblind yourself once people have reviewed them.',
    incomplete.length &&
      figuresOf(report).some((figure) => !isPreference(figure)) &&
      `Answers are missing for ${listOf(incomplete.map((system) => system.id))}, so no figure is given. One over the answers present does not order the systems.`,
    ...preferenceNotices(report),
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
