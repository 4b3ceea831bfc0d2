import { sql, type Sql } from '../db/database'

const QUESTION_TAGS = sql`(SELECT tags FROM "Question" WHERE id = t."questionId")`

/** A condition on the twin set `t`, starting with AND. No tags is no condition. */
export const hasOneOf = (tags: string[]): Sql =>
  tags.length ? sql`AND t."questionId" IN (SELECT id FROM "Question" WHERE tags && ${tags}::text[])` : sql``

/** The members whose tags keep them from the twin set `t`. */
export const UNSUITED = sql`array(SELECT id FROM "Member" WHERE "studyId" = t."studyId" AND tags <> '{}' AND seat IS NULL AND NOT tags && ${QUESTION_TAGS})`
