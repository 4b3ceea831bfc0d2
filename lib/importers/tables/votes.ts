import { ensure, unique } from '../../domain/collections'
import { turnsOf } from '../../domain/conversation'
import { answerKey, clusterOf, pairKey, runKey, runsOf, type Pair, type RawAnswer } from '../../domain/study'
import { OVERALL } from '../../present/checks'
import { messagesIn, roleOf, type Message } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { columnCalled, isMessages, MODEL_JUDGE, type Choice, type Layout } from './columns'
import { placeConversations } from './conversations'
import { questionOf } from './question-of'
import type { TypedRow } from './records'
import type { Table } from './table'

// Votes made elsewhere: Arena's rows, and sheets of left, right and winner.

const SIDES = ['a', 'b'] as const
const WINNERS = {
  a: /^(?:(?:model|system|response|answer|output)?(?:a|left)|first)$/,
  b: /^(?:(?:model|system|response|answer|output)?(?:b|right)|second)$/,
  tie: /^(?:tie.*|draw|both.*|neither|equal|same)$/,
}

/** A bare number is refused: 1 is the first side in some data sets, and the second in others. */
function sideIn(cell: unknown, { fields, place }: TypedRow, layout: Layout, intake: Intake): string | undefined {
  const winner = String(cell).trim()
  const heading = layout.fields.get(columnCalled(winner, [...layout.fields.keys()]) ?? '')
  return (
    SIDES.find((side) => String(fields[`system_${side}`]).normalize() === winner.normalize()) ??
    /^(?:system|answer)_([ab])$/.exec(heading ?? '')?.[1] ??
    Object.entries(WINNERS).find(([, test]) => test.test(winner.toLowerCase().replace(/[^a-z0-9]/g, '')))?.[0] ??
    intake.fault(place, `winner: "${winner.slice(0, 80)}" is not left, right, a, b, tie, or one of the two systems`)
  )
}

/** MT-bench's judge gives a verdict for each order of the answers. Two that differ are a tie. */
function winnerIn(row: TypedRow, layout: Layout, intake: Intake): string | undefined {
  const { winner, winner_reordered, a_won, b_won, tied } = row.fields
  const given = [winner, winner_reordered].filter((cell) => cell !== undefined)
  const marked = Object.entries({ a: a_won, b: b_won, tie: tied }).flatMap(([side, is]) => (is ? side : []))
  if (given.includes('error') || given.length + marked.length === 0)
    return intake.note('Left out, with no vote in it', 'row')
  if (given.length === 0)
    return marked.length === 1 ? marked[0] : intake.fault(row.place, 'winner: must name one side, or a tie')
  const sides = unique(given.map((cell) => sideIn(cell, row, layout, intake)))
  return sides.length > 1 ? 'tie' : sides[0]
}

function listIn(cell: unknown): unknown[] | undefined {
  try {
    const list: unknown = typeof cell === 'string' && /^\[\s*(?:["[]|null)/.test(cell) ? JSON.parse(cell) : cell
    return Array.isArray(list) ? list : undefined
  } catch {
    return undefined
  }
}

/** One side's conversation, up to the reply that was voted on. Arena also writes it as a list of prompts and one of replies. */
function conversationIn({ question, turn }: Row, cell: unknown): Message[] | undefined {
  const [prompts, replies] = [listIn(question), listIn(cell)]
  const all =
    prompts && replies?.every((reply) => typeof reply === 'string' || reply === null)
      ? prompts.flatMap(
          (content, at) =>
            [
              { role: 'user', content },
              { role: 'assistant', content: replies[at] ?? '' },
            ] as Message[],
        )
      : messagesIn(replies?.flat() ?? cell)
  const ends = all?.flatMap(({ role, from }, at) => (roleOf(role ?? from) === 'assistant' ? at + 1 : []))
  return all?.slice(0, ends![Number(turn) - 1])
}

function questionsByTurn({ questions }: Intake): Map<string, string> {
  return new Map(
    questions.flatMap((one) => {
      const turn = turnsOf(one).filter(({ role }) => role === 'user').length + 1
      const keys = / turn \d+$/.test(one.id) ? [one.id] : [one.id, clusterOf(one)].map((id) => `${id} turn ${turn}`)
      return keys.map((key) => [key, one.id] as const)
    }),
  )
}

/** A vote on a later turn is on another question: the one of that conversation that the study has, or a new one. */
function questionAt({ fields, place }: TypedRow, turns: Map<string, string>, intake: Intake): string {
  const { question_id: cluster, turn } = fields
  const key = `${cluster} turn ${turn}`
  if (turns.has(key)) return turns.get(key)!
  if (turn === 1) return cluster as string
  intake.describe(key, { question: `Question ${key}`, cluster }, place)
  return key
}

/** Each side as a row of answers, with its question's id. Where the sheet has no texts, it has none. */
function sidesIn(rows: TypedRow[], { fields: columns }: Layout, intake: Intake): Row[][] {
  const has = (field: string): boolean => [...columns.values()].includes(field)
  const wasKnown = intake.hasQuestions
  const turns = questionsByTurn(intake)
  const all = rows.map((row, at) => {
    const { question_id, question, turn } = row.fields
    const talks = SIDES.map((side) => conversationIn(row.fields, row.fields[`answer_${side}`]))
    if (talks.every(Boolean))
      return talks.map((messages, side) => ({
        ...row,
        fields: { system: side, seed: at, question_id, messages } as Row,
      }))
    if (SIDES.some((side) => isMessages(row.fields[`answer_${side}`])))
      intake.fault(row.place, 'each side’s conversation must be a list of messages in JSON, which needs double quotes')
    if (question === undefined && question_id !== undefined && turn !== undefined)
      row.fields.question_id = questionAt(row, turns, intake)
    if (question === undefined && question_id === undefined) {
      intake.note('With no question to go by, each vote is taken to be on one of its own', 'vote')
      row.fields.question = `The vote at ${row.place}`
    }
    const id = questionOf(row, intake, true, wasKnown && question !== undefined)
    if (id !== undefined && !wasKnown && !intake.knows(id))
      intake.describe(id, { question: `Question ${id}` }, row.place)
    return SIDES.map((side) => {
      const text = has(`answer_${side}`) ? (row.fields[`answer_${side}`] ?? '') : undefined
      return { ...row, fields: { question_id: id, text } as Row }
    })
  })
  const talking = all.flat().filter(({ fields }) => fields.messages)
  const given = talking.map(({ fields }) => fields.question_id as string | undefined)
  placeConversations(talking, true, intake)
  // Two turns of one conversation are not two independent questions.
  talking.forEach(({ fields: { question_id: id }, place }, at) => {
    if (id && given[at] && id !== given[at]) intake.describe(id as string, { cluster: given[at] }, place)
  })
  return all.map((sides) =>
    sides.map(({ fields: { question_id, text, turns, instructions } }) => ({
      question: question_id,
      text,
      turns,
      instructions,
    })),
  )
}

const saidIn = ({ text, turns }: Row): string => JSON.stringify([String(text ?? '').trim(), turns])

export function importVotes(table: Table, rows: TypedRow[], layout: Layout, choice: Choice, intake: Intake): void {
  const { folder, study } = intake
  const answers: RawAnswer[] = [...(study?.answers ?? []), ...folder.answers]
  const said = new Map(answers.map((answer) => [answerKey(answer), saidIn(answer)]))
  const runs = new Set(runsOf({ runs: [...(study?.runs ?? []), ...folder.runs], answers }).map(runKey))
  const [prompt = OVERALL] = (folder.study ?? study)?.settings.rubric.preferences ?? []
  const votes = new Map<string, { row: Row & { labels: Row }; place: string }>()
  const repeats = new Map<string, number>()
  const lacking = new Map<string, [Row, string]>()

  const cast = rows.flatMap((row) => {
    const winner = winnerIn(row, layout, intake)
    return winner ? { ...row, winner } : []
  })
  sidesIn(cast, layout, intake).forEach((sides, at) => {
    const { fields, place, winner } = cast[at]!
    const {
      system_a: a,
      system_b: b,
      reviewer,
      kind = choice.raters ?? (MODEL_JUDGE.test(reviewer ?? '') ? 'model' : 'human'),
      blind,
      note,
      tags,
    } = fields as Record<string, string | undefined>
    const question = sides[0]!.question as string | undefined
    if (a === undefined || b === undefined) return intake.fault(place, 'a system’s name is missing')
    if (question === undefined) return
    if (a === b) return intake.note('A vote between a system and itself is left out', 'vote')
    if (question !== sides[1]!.question) return intake.fault(place, 'the two sides were asked different things')
    if (tags) intake.describe(question, { tags }, place)

    const namesAt = (seed: number): RawAnswer[] =>
      [a, b].map((system, side) => ({ ...sides[side], system, seed, question }))
    const fits = (one: RawAnswer): boolean =>
      one.text === undefined || (said.get(answerKey(one)) ?? saidIn(one)) === saidIn(one)
    let seed = (fields.seed as number | undefined) ?? choice.seed ?? 0
    const isOther = !namesAt(seed).every(fits)
    if (isOther && fields.seed !== undefined)
      return intake.fault(place, 'a system has another answer to this question at this seed')
    if (isOther)
      intake.note('Where a system answered one question in two ways, the later answer has the next seed', 'vote')
    while (!namesAt(seed).every(fits)) seed++
    for (const answer of namesAt(seed)) {
      if (answer.text === undefined) lacking.set(runKey(answer), [{ system: answer.system, seed }, place])
      else if (!said.has(answerKey(answer))) {
        said.set(answerKey(answer), saidIn(answer))
        runs.add(runKey(answer))
        intake.add('answers', answer, place)
      }
    }

    const pair: Pair = { question, seed, a, b }
    const id = String(fields.criterion ?? prompt.id)
    const repeated = JSON.stringify([pairKey(pair), reviewer, id])
    const nth = repeats.set(repeated, (repeats.get(repeated) ?? 0) + 1).get(repeated)!
    if (reviewer && nth > 1 && blind)
      return intake.fault(place, `reviewer: "${reviewer}" has voted on this pair already`)
    if (reviewer && nth > 1)
      intake.note('A further vote by one person on one pair counts too, under their name and a number', 'vote')
    const voter =
      reviewer === undefined
        ? `voter ${nth} in ${table.name}`.slice(0, 250)
        : nth > 1
          ? `${reviewer} (${nth})`
          : reviewer
    const { row } = ensure(votes, JSON.stringify([pairKey(pair), voter]), () => ({
      place,
      row: { ...pair, reviewer: voter, kind, blind, note, labels: {} },
    }))
    row.labels = { ...row.labels, [id]: row.a === a || winner === 'tie' ? winner : winner === 'a' ? 'b' : 'a' }
  })
  for (const [key, [run, place]] of lacking) if (!runs.has(key)) intake.add('runs', run, place)
  for (const { row, place } of votes.values()) intake.add('preferences', row, place)
  if (layout.raters && [...votes.values()].some(({ row }) => row.kind === 'human'))
    intake.note(`The votes in ${table.name} are read as people’s`)
}
