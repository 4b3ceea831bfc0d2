import type { PairFilter } from '../domain/behind/pairs'
import { count, optionName, percent } from '../domain/number-text'
import type { PairAgreement } from '../domain/preferences/agreement'
import type { Lean, PairAudit, PreferenceReport } from '../domain/preferences/report-schema'
import type { Results } from '../domain/report-schema'
import type { Table } from './table'
import { plural } from './wording'

const LEANS: Record<Lean, string> = {
  first:
    'People lean heavily to the answer shown first. Where sides are random this blurs the ranking; where they were not, it may decide it.',
  second:
    'People lean heavily to the answer shown second. Where sides are random this blurs the ranking; where they were not, it may decide it.',
  longer: 'People lean heavily to the longer answer, so the ranking may reward length as much as quality.',
  shorter: 'People lean heavily to the shorter answer, so the ranking may reward brevity as much as quality.',
}

function whoDecided({ decided: { humans, judges } }: PreferenceReport): string {
  if (judges === 0) return ''
  return humans
    ? `People decided ${plural(humans, 'pair')} and AI judges ${count(judges)}, so there are no intervals.`
    : 'The figures rest on AI judges’ preferences.'
}

export const preferenceNotices = ({ preferences = [] }: Results): string[] =>
  preferences.map((one) => {
    const { id, pairs, votes, ties, first_wins, longer_wins } = one
    return [
      `${optionName(id)}: ${plural(votes, 'preference')} from people, among ${plural(pairs, 'pair')}.`,
      votes && `${percent(ties)} are ties.`,
      first_wins !== null &&
        `Of the rest, the first answer won ${percent(first_wins)}${longer_wins === null ? '' : ` and the longer ${percent(longer_wins)}`}.`,
      one.percent !== null && `Two people name the same winner ${percent(one.percent)} of the time.`,
      whoDecided(one),
      ...one.leans.map((lean) => LEANS[lean]),
    ]
      .filter(Boolean)
      .join(' ')
  })

export interface PairTable extends Table {
  /** The pairs behind a cell. */
  opens: (row: number, column: number) => PairFilter | undefined
}

export const pairAgreementTable = (prompts: PairAgreement[]): PairTable => ({
  head: ['Side by side', 'Agreement', 'Compared', 'Preferences differ'],
  rows: prompts.map(({ id, percent: share, units, disagreements }) => [
    optionName(id),
    percent(share),
    count(units),
    count(disagreements),
  ]),
  opens: (row, column) =>
    column > 0 ? { prompt: prompts[row]!.id, which: column < 3 ? 'compared' : 'split' } : undefined,
})

type Column = [head: string, cell: (judge: PairAudit) => string, which?: PairFilter['which']]

const COMPARED: Column[] = [
  ['Agrees with people', (judge) => percent(judge.percent), 'audited'],
  ['Pairs compared', ({ pairs }) => count(pairs), 'audited'],
]
const SWAPPED: Column[] = [
  ['Changes its mind when sides swap', ({ flip }) => percent(flip), 'flipped'],
  ['Pairs in both orders', ({ swapped }) => count(swapped), 'swapped'],
]

export function pairAuditTable({ id: prompt, judges }: PreferenceReport): PairTable {
  const columns: Column[] = [
    ['Judge', ({ id }) => id],
    ...(judges.some(({ pairs }) => pairs) ? COMPARED : []),
    ...(judges.some(({ swapped }) => swapped) ? SWAPPED : []),
    ['Chooses the first side', ({ first_wins }) => percent(first_wins), 'judged'],
  ]
  return {
    head: columns.map(([head]) => head),
    rows: judges.map((judge) => columns.map(([, cell]) => cell(judge))),
    opens: (row, column) => (column > 0 ? { prompt, judge: judges[row]!.id, which: columns[column]![2] } : undefined),
  }
}
