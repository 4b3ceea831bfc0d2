import { COMMAND_LINE } from '../access/actor'
import { writeStudy } from '../access/scope'
import { writeBackup } from '../db/backup'
import { db, query, sql } from '../db/database'
import { recordEvent } from '../store/events'

/** A backup gives away labels with their systems. That is recorded first, so that a restored study knows of it too. */
export async function backUp({ file }: { file: string }): Promise<string> {
  const labelled = await query<{ name: string }>(
    db(),
    sql`SELECT name FROM "Study" s WHERE NOT coalesce((staging::json->>'isNew')::boolean, false) AND (
          EXISTS (SELECT FROM "Review" r JOIN "Assignment" a ON a.id = r."assignmentId" WHERE a."studyId" = s.id)
          OR EXISTS (SELECT FROM "Resolution" r JOIN "TwinSet" t ON t.id = r."twinSetId" WHERE t."studyId" = s.id))`,
  )
  for (const { name } of labelled)
    await writeStudy(COMMAND_LINE, name, 'visit', (scope) => recordEvent(scope, { type: 'backed_up' }))
  return writeBackup(file)
}
