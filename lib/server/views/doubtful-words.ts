import type { DoubtfulWord } from '../../contracts/pages'
import type { Reading } from '../../domain/study'
import { termKey } from '../../domain/text/system-names'
import { query, sql } from '../db/database'
import type { Scope } from '../store/scope'

const CONTEXT = 50

/** Words that may be a system's name, in answers that can still be changed. */
export async function doubtfulWords({ tx, study }: Scope): Promise<DoubtfulWord[]> {
  const decided = new Set([...study.settings.masks.hide, ...study.settings.masks.keep].map(termKey))
  const rows = await query<{ word: string; answers: number; readings: string[] }>(
    tx,
    sql`SELECT word, count(*)::int AS answers, (array_agg(t.reading ORDER BY t.key))[1:3] AS readings
        FROM "TwinSet" t, unnest(t.doubtful) word
        WHERE t."studyId" = ${study.id} AND t.doubtful <> '{}' AND t.wanted > 0 AND NOT t."handedOut" AND NOT EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id)
        GROUP BY word ORDER BY word`,
  )
  return rows
    .filter(({ word }) => !decided.has(termKey(word)))
    .map(({ word, answers, readings }) => ({
      word,
      answers,
      examples: readings.map((reading) => {
        const { shown } = JSON.parse(reading) as Reading
        const at = shown.indexOf(word)
        return {
          before: shown.slice(Math.max(0, at - CONTEXT), at),
          after: shown.slice(at + word.length, at + word.length + CONTEXT),
        }
      }),
    }))
}
