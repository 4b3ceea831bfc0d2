import type { Input, Reply } from '../../contracts/routes'
import { unique } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { waitIfStaging } from '../access/enter-study'
import { requireOpen, writeStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { notFound } from '../not-found'
import { finishIfDone } from '../sight/stage'
import { recordEvent } from '../store/events'
import { loadItems, type Item } from '../store/items'
import { listRuns } from '../store/list-runs'
import { outlineOf } from '../store/outline'
import type { Turn } from '../store/read-items'
import { isBlindTo, whoIs } from '../store/rounds'
import type { MemberScope } from '../store/scope'

/** The member's own secret sample, less those guessed. Twins that span systems have no one right guess. */
async function sampleOf(scope: MemberScope): Promise<{ set: Item; turn: Turn }[]> {
  const { tx, study, member } = scope
  const ids = await query<{ id: number }>(
    tx,
    sql`SELECT t.id FROM "Assignment" a JOIN "TwinSet" t ON t.id = a."twinSetId"
        JOIN "Review" r ON r."assignmentId" = a.id AND r.version = a.version
        WHERE a."memberId" = ${member.id} AND a.kind = 'review' AND a.state = 'submitted' AND r."answerName" IS NULL
          AND ${isBlindTo(whoIs(member))} AND (SELECT count(DISTINCT system) FROM "Answer" WHERE "twinSetId" = t.id) = 1
        ORDER BY md5(${`${study.secret} guess ${member.id} `}::text || t.key::text) LIMIT ${study.settings.review.guesses}::int`,
  )
  const sets = await loadItems(scope, sql`t.id = ANY(${ids.map(({ id }) => id)}::int[])`)
  return ids.flatMap(({ id }) => {
    const set = sets.find((one) => one.id === id)!
    const turn = set.turns.find(({ memberId, kind }) => memberId === member.id && kind === 'review')!
    return turn.review!.guess === undefined ? { set, turn } : []
  })
}

export const hasGuessesLeft = async (scope: MemberScope): Promise<boolean> =>
  scope.study.settings.review.guesses > 0 && !scope.member.seat && (await sampleOf(scope)).length > 0

/** The list of systems is given only to someone who is finished. */
async function startGuessing(scope: MemberScope): Promise<string[]> {
  const { study, member } = scope
  if (!study.settings.review.guesses || member.reviewed === 0 || member.seat) throw notFound()
  requireOpen(scope)
  waitIfStaging(scope)
  await finishIfDone(scope, 'guessing')
  return unique((await listRuns(scope, (await outlineOf(scope)).runs)).map(({ system }) => system)).sort()
}

async function guessView(scope: MemberScope, systems: string[]): Promise<Reply<'guesses'>> {
  const sample = await sampleOf(scope)
  const [first] = sample
  if (!first) return { left: 0, next: null }
  const { turn, set } = first
  return {
    left: sample.length,
    next: { id: turn.id, question: set.question.question, answer: set.reading.shown, systems },
  }
}

export const takeGuesses = (actor: Person, { name }: Input<'guesses'>): Promise<Reply<'guesses'>> =>
  writeStudy(actor, name, 'review', async (scope) => guessView(scope, await startGuessing(scope)))

/** The reply is the same whether the guess is right or wrong. The first guess stands. */
export async function submitGuess(actor: Person, { id, guess }: Input<'guess'>): Promise<Reply<'guess'>> {
  // The refusal says which systems there are, so it must not undo the finishing.
  const systems = await writeStudy(actor, { assignment: id }, 'review', startGuessing)
  if (guess !== null && !systems.includes(guess)) throw new Problem('invalid', 'guess: there is no such system.')
  return writeStudy(actor, { assignment: id }, 'review', async (scope) => {
    await startGuessing(scope)
    const { turn, set } = (await sampleOf(scope)).find((one) => one.turn.id === id) ?? {}
    if (turn) {
      const version = turn.version + 1
      await scope.tx.review.create({
        data: { assignmentId: id, version, body: JSON.stringify({ ...turn.review, guess }) },
      })
      await scope.tx.assignment.update({ where: { id }, data: { version } })
      await recordEvent(scope, { type: 'guessed' }, set!.id)
    }
    return guessView(scope, systems)
  })
}
