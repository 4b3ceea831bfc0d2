import type { Agreement } from '../domain/report-schema'
import { withDash, type Breakdown } from './breakdowns'
import { groupName } from './results-table'
import { count, decimal, listOf, percent } from './wording'

type Column = [head: string, cell: (group: Agreement) => string]

const SAME: Column[1] = (group) => percent(group.percent)
const COUNTS: Column[] = [
  ['Compared', ({ units }) => count(units)],
  ['Labels differ', ({ disagreements }) => count(disagreements)],
]

function tableOf(title: string, groups: Agreement[], columns: Column[], note: string): Breakdown {
  const rows = groups.map((group) => [groupName(group.id), ...columns.map(([, cell]) => cell(group))])
  return {
    title,
    note: withDash(note, rows, 'everyone always chose one option, which leaves nothing to estimate'),
    head: [title, ...columns.map(([head]) => head)],
    rows,
    opens: (row, column) =>
      column > 0 ? { group: groups[row]!.id, measure: column < columns.length ? 'percent' : undefined } : undefined,
  }
}

const isScale = (group: Agreement): boolean => group.alpha_ordinal !== undefined

/** Scales lead with ordinal alpha, and other checks with how often labels are the same. */
export const agreementTables = (groups: Agreement[]): Breakdown[] =>
  [
    tableOf(
      'Scales',
      groups.filter(isScale),
      [
        ['Ordinal alpha', (group) => decimal(group.alpha_ordinal ?? null)],
        ['Interval alpha', (group) => decimal(group.alpha_interval ?? null)],
        ['Same rating', SAME],
        ...COUNTS,
      ],
      'Krippendorff’s alpha counts a near miss as less than a far one: 1 is perfect, and 0 is what guessing would give. Ordinal goes by the order of the options, and interval by their values. Ratings that differ within a scale’s tolerance are no dispute.',
    ),
    tableOf(
      'Checks',
      groups.filter((group) => !isScale(group)),
      [
        ['Agreement', SAME],
        ['Gwet’s AC1', ({ ac1 }) => decimal(ac1)],
        ['Krippendorff’s alpha', ({ alpha }) => decimal(alpha)],
        ['Fleiss’ kappa', ({ fleiss }) => decimal(fleiss)],
        ...COUNTS,
      ],
      'The three coefficients allow for chance: 1 is perfect, and 0 is what guessing would give. Where one label is far more common than the rest, as with safety, alpha and kappa run low, so read agreement and AC1 first.',
    ),
  ].filter(({ rows }) => rows.length > 0)

/** Takes the id of two reviewers, and people's names by pseudonym. */
export const reviewersName = (id: string, names: Record<string, string>): string =>
  listOf(id.split('+').map((one) => (Object.hasOwn(names, one) ? names[one]! : one)))

const MOST_PAIRS = 30

export function reviewersTable({ id, pairs }: Agreement, names: Record<string, string>): Breakdown {
  const shown = pairs.toSorted((a, b) => b.units - a.units).slice(0, MOST_PAIRS)
  return {
    title: `${groupName(id)}: pairs of reviewers`,
    note:
      pairs.length > MOST_PAIRS
        ? `These ${MOST_PAIRS} of ${count(pairs.length)} pairs share the most. The report has them all.`
        : '',
    head: ['Reviewers', 'Compared', 'Agreement', 'Cohen’s kappa'],
    rows: shown.map((pair) => [
      reviewersName(pair.id, names),
      count(pair.units),
      percent(pair.percent),
      decimal(pair.cohen),
    ]),
    opens: (row, column) => (column > 0 ? { group: id, reviewers: shown[row]!.id } : undefined),
  }
}
