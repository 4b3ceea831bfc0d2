import type { EventType, Happening, Via } from '../../domain/events'
import { describeEvent } from '../../present/events'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { isSeenBy, sightOf } from '../sight/stage'

export interface EventView {
  date: string
  who: string
  via: Via
  text: string
  question: string | null
}

const PAGE = 100

/** Another person's event of these types can mean that there is a dispute. */
const OF_DISPUTES: EventType[] = [
  'proposed',
  'resolved',
  'recused',
  'holds_freed',
  'finished',
  'reopened',
  'mixed_voided',
  'sent_back',
  'send_back_cancelled',
]

/** Never shows which answer a label was for, and shows the question only where the caller knows it anyway. */
export function listEvents(
  actor: Person,
  name: string,
  filter: { page: number; labels: boolean },
): Promise<{ events: EventView[]; more: boolean }> {
  return readStudy(actor, name, 'manage', async (scope) => {
    const { tx, study, member } = scope
    const { seesDisputes } = await sightOf(scope)
    const rows = await query<{
      createdAt: Date
      who: string | null
      via: Via
      type: string
      data: string
      question: string | null
    }>(
      tx,
      sql`SELECT e."createdAt", e.via, e.type, e.data, u.name || ' (' || e.by || ')' AS who,
            CASE WHEN e.by = ${member.pseudonym} OR ${isSeenBy(scope)} THEN q.row END AS question
          FROM "Event" e
          LEFT JOIN "Member" m ON m."studyId" = e."studyId" AND m.pseudonym = e.by LEFT JOIN "User" u ON u.id = m."userId"
          LEFT JOIN "TwinSet" t ON t.id = e."twinSetId" LEFT JOIN "Question" q ON q.id = t."questionId"
          WHERE e."studyId" = ${study.id} ${filter.labels ? sql`` : sql`AND e.type <> 'reviewed' AND e.type NOT IN ('reviewed_mixed', 'proposed', 'resolved', 'reopened')`}
          ${seesDisputes ? sql`` : sql`AND ((e.by = ${member.pseudonym} AND e.type NOT IN ('holds_freed', 'reopened', 'mixed_voided')) OR e.type <> ALL(${OF_DISPUTES}::text[]))`}
        ORDER BY e.id DESC LIMIT ${PAGE + 1} OFFSET ${(filter.page - 1) * PAGE}`,
    )
    const events = rows.slice(0, PAGE).map((row) => ({
      date: row.createdAt.toISOString(),
      who: row.who ?? (row.via === 'command' ? 'Command line' : 'Administrator'),
      via: row.via,
      text: describeEvent({ type: row.type, ...JSON.parse(row.data) } as Happening),
      question: row.question && questionText(JSON.parse(row.question)),
    }))
    return { events, more: rows.length > PAGE }
  })
}
