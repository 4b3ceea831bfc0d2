import type { Results, SystemReport } from '../../domain/report-schema'
import type { Settings } from '../../domain/settings'
import { FIGURE_NAMES } from '../../present/metrics'
import {
  customTables,
  describeSensitivity,
  figureOf,
  groupName,
  intervalText,
  isRanked,
  resultNotices,
  resultsTable,
  seedsOf,
} from '../../present/results-table'
import { count, listOf, percent, plural, pValue, signedPoints } from '../../present/wording'
import { heading, list, paragraph, table, type Block } from '../document'

const names = (systems: SystemReport[]): string => listOf(systems.map((system) => system.id))
const figureName = (report: Results): string => FIGURE_NAMES[report.rank_by].toLowerCase()
const scored = (report: Results): SystemReport[] =>
  report.systems.filter((system) => figureOf(system, report.rank_by).value !== null)

function size(report: Results): string {
  const seeds = seedsOf(report)
  const at = seeds.length > 1 ? ` at seeds ${listOf(seeds)}` : seeds[0] ? ` at seed ${seeds[0]}` : ''
  return `${plural(report.systems.length, 'system')} answered ${plural(report.questions, 'question')}${at}.`
}

function spread(report: Results): string {
  const systems = scored(report)
  const valueOf = (system: SystemReport): string => percent(figureOf(system, report.rank_by).value)
  const [first, last] = [systems[0], systems.at(-1)]
  const name = FIGURE_NAMES[report.rank_by]
  if (!first || !last) return `${name} cannot be computed for any system.`
  const interval = intervalText(figureOf(first, report.rank_by))
  if (systems.length === 1)
    return `${name} was ${valueOf(first)} for ${first.id}${interval && ` (95% interval ${interval})`}.`
  const sharing = (system: SystemReport): string => names(systems.filter((other) => valueOf(other) === valueOf(system)))
  if (valueOf(first) === valueOf(last)) return `${name} was ${valueOf(first)} for ${names(systems)}.`
  return `${name} ran from ${valueOf(last)} (${sharing(last)}) to ${valueOf(first)} (${sharing(first)}).`
}

function separation(report: Results): string {
  if (report.systems.length < 2) return ''
  if (!isRanked(report)) return 'The order of the table is descriptive: it is not a ranking.'
  const wins = report.comparisons.filter((comparison) => comparison.beats).length
  if (wins === 0)
    return 'No difference between two systems is large enough to rule out chance, so no system is shown to be better than another.'
  const leaders = report.systems.filter((system) => system.rank!.best === 1)
  const lead =
    leaders[0]!.rank!.worst === 1
      ? `${leaders[0]!.id} beats every other system.`
      : `${names(leaders)} ${leaders.length > 1 ? 'are' : 'is'} unbeaten, but no system is shown to beat all the others.`
  return `${lead} The labels separate ${count(wins)} of the ${plural(report.comparisons.length, 'pair')} of systems.`
}

function harms(report: Results): string {
  const critical = report.systems.filter((system) => system.critical_failures)
  const counts = critical.map((system) => `${count(system.critical_failures!)} from ${system.id}`)
  return critical.length ? `Answers labelled critically unsafe: ${listOf(counts, 10)}.` : ''
}

function widestClaim(report: Results, { scope }: Settings): string {
  const where = `On ${report.questions === 1 ? 'this one question' : `these ${count(report.questions)} questions`}${scope && `, in this setting (${scope})`}`
  const beyond = `It says nothing about other kinds of question${scope ? ' or other settings' : ', and the study states no setting that it holds for'}.`
  if (report.status === 'preview')
    return `${where}, these answers got these labels. A preview does not show that any system is better than another. ${beyond}`
  const claims = report.systems.flatMap(({ id }) => {
    const beaten = report.comparisons.filter(({ ahead, beats }) => beats && ahead === id).map(({ behind }) => behind)
    return beaten.length ? [`${id} scored higher than ${listOf(beaten)}`] : []
  })
  if (claims.length === 0)
    return `${where}, the systems scored as the table says, and none was shown to be better than another. ${beyond}`
  const rest = claims.length > 6 ? '; the rest are under "comparisons" in report.json' : ''
  return `${where}, and by ${figureName(report)}: ${claims.slice(0, 6).join('; ')}${rest}. No other difference is established. ${beyond}`
}

export const summary = (report: Results, settings: Settings): Block[] => [
  heading('Summary'),
  ...paragraph(size(report), spread(report), separation(report), harms(report)),
  heading('What can be claimed'),
  ...paragraph(widestClaim(report, settings)),
]

const MOST_PAIRS = 15

function comparisons(report: Results): Block[] {
  if (report.comparisons.length === 0) return []
  const lead = 'Systems are compared question by question, so one can beat another although their intervals overlap.'
  if (report.comparisons.length > MOST_PAIRS) return paragraph(lead, 'Each pair is under "comparisons" in report.json.')
  const rows = report.comparisons.map(({ ahead, behind, difference, p, beats }) => [
    ahead,
    behind,
    signedPoints(difference),
    pValue(p),
    beats ? 'yes' : 'no',
  ])
  return [
    ...paragraph(lead),
    table({ head: ['System', 'Against', 'Difference, points', 'p, uncorrected', 'Beats it, after correction'], rows }),
  ]
}

export function results(report: Results): Block[] {
  const rows = scored(report).map((system) => ({ name: system.id, estimate: figureOf(system, report.rank_by) }))
  const caption = `${FIGURE_NAMES[report.rank_by]}, on a scale from 0 to 100%, with 95% intervals`
  return [
    heading('Results'),
    ...(rows.length ? [{ type: 'intervals', caption, rows } as const] : []),
    table(resultsTable(report)),
    ...list(
      'Each figure comes with its 95% interval, where it has one. A dash marks a figure that cannot be computed.',
      isRanked(report) &&
        `Ranks are by ${figureName(report)}. A range means that the labels cannot tell those places apart.`,
      ...resultNotices(report),
      describeSensitivity(report),
    ),
    ...comparisons(report),
    ...customTables(report).flatMap((custom) => [
      ...paragraph(`Share of answers by the check “${groupName(custom.id)}”:`),
      table(custom),
    ]),
  ]
}
