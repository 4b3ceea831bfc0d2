import { raw } from 'sql-template-tag'
import type { ItemReading, Question } from '../../domain/study'
import { often, query, sql, type Sql } from '../db/database'
import { FULL } from '../store/holds'
import type { ReviewBody, Turn } from '../store/read-items'
import type { MemberScope } from '../store/scope'
import { perMember } from './per-member'

interface Texts {
  question: Question
  reading: ItemReading
}

type Row = Pick<Turn, 'id' | 'version' | 'later' | 'ordinal' | 'outOf'> & {
  /** All that the member holds, and those of them that count. */
  held: number
  counted: number
}

export type Hold = Row &
  Texts & {
    /** The review so far, where an amendment reopened it. */
    review?: ReviewBody
  }

// Each reply repeats most of the last one's answers. A reading never changes, nor a question without an amendment.
const lastRead = perMember<Map<string, Texts>>(({ study }) => [study.protocol, study.protocolVersion])

/** The first few answers that the member holds. */
export async function holdsOf(scope: MemberScope): Promise<Hold[]> {
  const known = lastRead.get(scope) ?? new Map<string, Texts>()
  const withQuestion = (reading: Sql, from: Sql): Sql =>
    sql`(SELECT concat('{"question":', q.row, ',', ${reading}, '}') FROM ${from} JOIN "Question" q ON q.id = t."questionId" WHERE t.id = coalesce(a."twinSetId", a."practiceId"))`
  // A row comes as one list, since each column would cost more than its value does.
  const rows = await query<{ list: string }>(
    scope.tx,
    often(sql`SELECT concat('["', a.id, '",', a.version, ',', a.later::text, ',', a.ordinal, ',', a."outOf", ',', a.held, ',', a.counted, ',',
        coalesce(CASE WHEN a."twinSetId" IS NULL THEN ${withQuestion(sql`'"mixed":', t.body`, sql`"Practice" t`)}
          WHEN a.id <> ALL(${[...known.keys()]}::uuid[]) THEN ${withQuestion(sql`'"reading":', t.reading`, sql`"TwinSet" t`)} END, 'null'), ',',
        coalesce(CASE WHEN a.version > 0 THEN (SELECT body FROM "Review" WHERE "assignmentId" = a.id AND version = a.version) END, 'null'), ']') AS list
      FROM (SELECT *, (count(*) OVER ())::int AS held, (count("twinSetId") OVER ())::int AS counted FROM "Assignment"
        WHERE "memberId" = ${scope.member.id} AND state = 'held' AND kind <> 'dispute' ORDER BY later, position, id LIMIT ${raw(String(FULL))}) a
      ORDER BY a.later, a.position, a.id`),
  )
  const holds = rows.map(({ list }): Hold => {
    const [id, version, later, ordinal, outOf, held, counted, texts, kept] = JSON.parse(list)
    const { question, reading, mixed } = texts ?? known.get(id)
    return {
      id,
      version,
      later,
      ordinal,
      outOf,
      held,
      counted,
      question,
      reading: reading ?? mixed.reading,
      review: kept ?? undefined,
    }
  })
  lastRead.set(scope, new Map(holds.map((hold) => [hold.id, hold])))
  return holds
}
