import { withCitations, type Settings } from '../../domain/settings'
import { query, sql } from '../db/database'
import { isPublished } from '../db/staging'
import type { Scope } from './scope'

/** In a stored reading the citations follow the shown text, within which every quotation mark is escaped. */
export async function anyAnswerCites({ tx, study }: Scope): Promise<boolean> {
  const found = await query(
    tx,
    sql`SELECT 1 FROM "TwinSet" t WHERE "studyId" = ${study.id} ${isPublished(study)} AND strpos(reading, '","citations":[{') > 0
        AND EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id) LIMIT 1`,
  )
  return found.length > 0
}

/** The settings as they would be written down now. */
export async function settledSettings(scope: Scope): Promise<Settings> {
  const { settings } = scope.study
  return withCitations(settings, settings.rubric.citations ?? (await anyAnswerCites(scope)))
}
