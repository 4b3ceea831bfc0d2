import { runKey, type Review, type Run } from '../../domain/study'
import type { RetiredRow } from '../../folder/parse'
import { execute, sql } from '../db/database'
import { insertRows } from './rows'
import type { Scope } from './scope'
import { humanRows, type StoredAnswer, type StoredStudy } from './stored-study'

export interface Retirement {
  answer: StoredAnswer
  /** Whether its successor is its twin, and so takes the human labels over. */
  isInherited: boolean
  /** The judges' reviews that do not pass to a successor. */
  judges: Review[]
}

export function retiredRows(kind: RetiredRow['kind'], rows: object[]): RetiredRow[] {
  const retired_at = new Date().toISOString()
  return rows.map((row) => ({ kind, row: { ...row, retired_at } }))
}

export const saveRetired = ({ tx, study }: Scope, rows: RetiredRow[]): Promise<void> =>
  insertRows(
    tx,
    'Retired',
    rows.map(({ kind, row }) => ({ studyId: study.id, kind, row: JSON.stringify(row) })),
  )

/** Moves rows to `retired/`. Their twin sets stay, so a twin that arrives later finds its labels. The caller settles them. */
export async function retire(scope: Scope, stored: StoredStudy, retirements: Retirement[]): Promise<void> {
  if (retirements.length === 0) return
  await saveRetired(
    scope,
    retirements.flatMap(({ answer, isInherited, judges }) => {
      const { reviews, adjudications } = isInherited
        ? { reviews: [], adjudications: [] }
        : humanRows(stored, answer, false)
      return [
        ...retiredRows('answers', [answer.answer]),
        ...retiredRows('reviews', [...reviews, ...judges]),
        ...retiredRows('adjudications', adjudications),
      ]
    }),
  )
  await execute(
    scope.tx,
    sql`DELETE FROM "Answer" WHERE id = ANY(${retirements.map(({ answer }) => answer.id)}::int[])`,
  )
}

export async function retireRuns(scope: Scope, runs: Run[]): Promise<void> {
  await saveRetired(scope, retiredRows('runs', runs))
  await execute(
    scope.tx,
    sql`DELETE FROM "Run" WHERE "studyId" = ${scope.study.id} AND name = ANY(${runs.map(runKey)}::text[])`,
  )
}

export function withoutExposure(run: Run, excluded: string[]): Run {
  run.exposed_questions &&= run.exposed_questions.filter((id) => !excluded.includes(id))
  return run
}
