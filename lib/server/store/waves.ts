import { indexBy } from '../../domain/collections'
import { wavesFor } from '../../domain/sample'
import { clusterOf, type Question } from '../../domain/study'
import { execute, sql } from '../db/database'
import { placeOf } from './order'
import type { Scope } from './scope'
import type { StoredStudy } from './stored-study'

/** Keeps the waves at their size as questions are added, and moves a question whose cluster has changed. */
export async function followClusters(
  { tx, study }: Scope,
  stored: StoredStudy,
  { added, changed }: { added: Question[]; changed: { id: number; question: Question }[] },
): Promise<void> {
  const after = indexBy([...stored.questions, ...changed], ({ id }) => id)
  const questions = [...Array.from(after.values(), ({ question }) => question), ...added]
  const waves = wavesFor(new Set(questions.map(clusterOf)).size)
  if (waves !== study.waves) await execute(tx, sql`UPDATE "Study" SET waves = ${waves} WHERE id = ${study.id}`)
  study.waves = waves

  const moved = stored.questions.flatMap(({ id, question: before }) => {
    const { question } = after.get(id)!
    if (clusterOf(question) === clusterOf(before)) return []
    const { draw, ring } = placeOf(study, question)
    return { id, draw, ring }
  })
  if (moved.length > 0)
    await execute(
      tx,
      sql`UPDATE "TwinSet" t SET draw = moved.draw, ring = moved.ring
        FROM json_to_recordset(${JSON.stringify(moved)}::text::json) moved(id int, draw float8, ring float8) WHERE t."questionId" = moved.id`,
    )
}
