import { sum } from '../../domain/numbers'
import type { RunName } from '../../domain/study'
import { countOf, query, sql } from '../db/database'
import type { Scope } from './scope'
import { keptByShape } from './shape'

/** What it takes a pass over the whole study to count, and labels do not change. */
interface Outline {
  answers: number
  /** Twin sets that have an answer. */
  sets: number

  /** Runs that have an answer. */
  runs: RunName[]
}

export const outlineOf = keptByShape('outline', async (scope): Promise<Outline> => {
  const { tx, study } = scope
  const runs = await answeredRuns(scope)

  return {
    answers: sum(runs.map(({ answers }) => answers)),
    sets: await countOf(
      tx,
      sql`FROM "TwinSet" t WHERE "studyId" = ${study.id} AND EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id)`,
    ),
    runs: runs.map(({ system, seed }) => ({ system, seed })),
  }
})

export const questionCounts = keptByShape('questions', async ({ tx, study }) => {
  const asked = sql`FROM "Question" WHERE "studyId" = ${study.id} AND NOT excluded`
  const [counts] = await query<{ questions: number; bare: number; unclear: string[] | null }>(
    tx,
    // An unknown field may hold a list of that name too.
    sql`SELECT count(*)::int AS questions, count(*) FILTER (WHERE empty AND NOT filled)::int AS bare, array_agg(row) FILTER (WHERE empty AND filled) AS unclear
        FROM (SELECT row, strpos(row, '"facts":[]') > 0 AS empty, strpos(row, '"facts":[{') > 0 AS filled ${asked}) q`,
  )
  const { questions, bare, unclear } = counts!
  return { questions, withoutFacts: bare + (unclear ?? []).filter((row) => JSON.parse(row).facts.length === 0).length }
})

export async function answeredRuns({ tx, study }: Scope): Promise<(RunName & { answers: number })[]> {
  const rows = await query<{ system: string; seed: string; answers: number }>(
    tx,
    sql`SELECT split_part(name, chr(9), 1) AS system, split_part(name, chr(9), 2) AS seed, count(*)::int AS answers
        FROM "Answer" WHERE "studyId" = ${study.id} ${study.staging ? sql`AND id <= ${study.staging.marks.Answer}` : sql``}
        GROUP BY 1, 2 ORDER BY 1, 2`,
  )
  return rows.map((row) => ({ ...row, seed: Number(row.seed) }))
}
