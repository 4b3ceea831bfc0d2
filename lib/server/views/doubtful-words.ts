import type { DoubtfulWord } from '../../contracts/pages'
import { bareTurns } from '../../domain/conversation'
import { namesOf } from '../../domain/readings'
import type { RawAnswer, Reading } from '../../domain/study'
import { ALL_REMOVALS, decisionKey, isRemoval, removalId, UNREAD_REMOVALS } from '../../domain/text/decisions'
import { createMasker, HIDDEN, type Masker } from '../../domain/text/shown-text'
import { dropTemplateTokens } from '../../domain/text/template-tokens'
import { query, sql } from '../db/database'
import { listRuns } from '../store/list-runs'
import type { Scope } from '../store/scope'

const CONTEXT = 50
const REMOVALS_LISTED = 10
const REMOVAL_SHOWN = 600

type Examples = DoubtfulWord['examples']

function wordExamples(word: string, readings: string[]): Examples {
  return readings.map((json) => {
    const { shown, shown_turns = [], shown_instructions = '' } = JSON.parse(json) as Reading
    const text =
      [shown, shown_instructions, ...shown_turns.map((turn) => turn.text)].find((one) => one.includes(word)) ?? ''
    const at = text.indexOf(word)
    return {
      before: text.slice(Math.max(0, at - CONTEXT), at),
      after: text.slice(at + word.length, at + word.length + CONTEXT),
    }
  })
}

/** `before` is what was taken out, and `after` what is left. Names are hidden in both. */
async function removalExample({ tx }: Scope, id: string, twinSetId: number, masker: Masker): Promise<Examples> {
  const shown = (text: string): string => {
    const { shown: masked, doubtful } = masker.show(text)
    const whole = doubtful.reduce((rest, word) => rest.replaceAll(word, HIDDEN), masked)
    return whole.length > REMOVAL_SHOWN ? `${whole.slice(0, REMOVAL_SHOWN)}…` : whole
  }
  for (const { row } of await tx.answer.findMany({ where: { twinSetId }, select: { row: true } })) {
    const { text, turns, instructions } = JSON.parse(row) as RawAnswer
    for (const raw of [text, instructions, ...(bareTurns(turns) ?? []).map((turn) => turn.text)]) {
      let found: string | undefined
      const left = dropTemplateTokens(String(raw), (removed) => {
        if (removalId(removed) === id) found = removed
        return false
      })
      if (found) return [{ before: shown(found), after: shown(left) }]
    }
  }
  return []
}

/** Words that may be a system's name, and the first few doubtful removals, in answers that can still be changed. */
export async function doubtfulWords(scope: Scope): Promise<DoubtfulWord[]> {
  const { tx, study } = scope
  const decided = new Set([...study.settings.masks.hide, ...study.settings.masks.keep].map(decisionKey))
  const open = sql`FROM "TwinSet" t, unnest(t.doubtful) word
    WHERE t."studyId" = ${study.id} AND t.doubtful <> '{}' AND t.wanted > 0 AND NOT t."handedOut" AND NOT EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id)`
  const rows = await query<{ word: string; answers: number; sets: number[] }>(
    tx,
    sql`SELECT word, count(*)::int AS answers, (array_agg(t.id ORDER BY t.key))[1:3] AS sets ${open} GROUP BY word ORDER BY word`,
  )
  const undecided = rows.filter(({ word }) => word !== UNREAD_REMOVALS && !decided.has(decisionKey(word)))
  const listed: DoubtfulWord[] = []
  for (const { word, answers, sets } of undecided.filter((row) => !isRemoval(row.word))) {
    const found = await tx.twinSet.findMany({
      where: { id: { in: sets } },
      select: { reading: true },
      orderBy: { key: 'asc' },
    })
    listed.push({
      word,
      answers,
      examples: wordExamples(
        word,
        found.map(({ reading }) => reading),
      ),
    })
  }

  const removals = decided.has(ALL_REMOVALS) ? [] : undecided.filter(({ word }) => isRemoval(word))
  if (removals.length === 0) return listed
  const names = namesOf(await listRuns(scope))
  const masker = createMasker(names, { hide: names, keep: [] })
  for (const { word, answers, sets } of removals.slice(0, REMOVALS_LISTED))
    listed.push({ word, answers, examples: await removalExample(scope, word, sets[0]!, masker) })
  if (removals.length > REMOVALS_LISTED) listed.push({ word: ALL_REMOVALS, answers: removals.length, examples: [] })
  return listed
}
