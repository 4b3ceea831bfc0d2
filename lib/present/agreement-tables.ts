import type { Agreement } from '../domain/report-schema'
import { withDash, type Breakdown } from './breakdowns'
import { groupName } from './results-table'
import { count, decimal, percent } from './wording'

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
    opens: (row, column) => (column === columns.length ? { group: groups[row]!.id } : undefined),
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
