import type { TableKind } from '../domain/table-fields'

export const KIND_NAMES: Record<TableKind, string> = {
  answers: 'One row per answer',
  wide: 'One column per system',
  questions: 'Questions',
  facts: 'One row per fact',
  evidence: 'One row per passage',
  runs: 'Runs',
  reviews: 'Reviews or ratings',
  adjudications: 'Adjudications',
  votes: 'Votes between two systems',
  pairs: 'Pairs to compare',
  skip: 'Do not import',
}
