import type { Happening, Via } from '../../domain/events'
import type { Question } from '../../domain/study'
import { describeEvent } from '../../present/events'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { query, sql } from '../db/database'

export interface EventView {
  id: number
  date: string
  who: string
  via: Via
  text: string
  question: string | null
}

const PAGE = 100

/** Never shows which answer a label was for, and shows the question only where the caller knows it anyway. */
export function listEvents(
  actor: Person,
  name: string,
  filter: { page: number; labels: boolean },
): Promise<{ events: EventView[]; more: boolean }> {
  return readStudy(actor, name, 'manage', async ({ tx, study, member }) => {
    const rows = await query<{
      id: number
      createdAt: Date
      who: string | null
      via: Via
      type: string
      data: string
      question: string | null
    }>(
      tx,
      sql`SELECT e.id, e."createdAt", e.via, e.type, e.data, u.name || ' (' || e.by || ')' AS who,
            CASE WHEN e.by = ${member.pseudonym} OR ${member.id} = ANY(t.unblinded) THEN q.row END AS question
          FROM "Event" e
          LEFT JOIN "Member" m ON m."studyId" = e."studyId" AND m.pseudonym = e.by LEFT JOIN "User" u ON u.id = m."userId"
          LEFT JOIN "TwinSet" t ON t.id = e."twinSetId" LEFT JOIN "Question" q ON q.id = t."questionId"
          WHERE e."studyId" = ${study.id} ${filter.labels ? sql`` : sql`AND e.type <> 'reviewed' AND e.type NOT IN ('proposed', 'resolved')`}
          ORDER BY e.id DESC LIMIT ${PAGE + 1} OFFSET ${(filter.page - 1) * PAGE}`,
    )
    const events = rows.slice(0, PAGE).map((row) => ({
      id: row.id,
      date: row.createdAt.toISOString(),
      who: row.who ?? (row.via === 'command' ? 'Command line' : 'Administrator'),
      via: row.via,
      text: describeEvent({ type: row.type, ...JSON.parse(row.data) } as Happening),
      question: row.question && (JSON.parse(row.question) as Question).question,
    }))
    return { events, more: rows.length > PAGE }
  })
}
