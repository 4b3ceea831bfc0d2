import { ensure } from '../../domain/collections'
import { OVERALL } from '../../domain/preferences/sides'
import { answerKey, pairKey, runKey, runsOf, type Pair, type RawAnswer } from '../../domain/study'
import { messagesIn, roleOf, type Message } from '../calls/messages'
import type { Intake, Row } from '../intake'
import type { Choice, Layout } from './columns'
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

/** A number is refused: 1 is the first side in some data sets, and the second in others. */
function winnerIn({ fields, place }: TypedRow, intake: Intake): string | undefined {
  const marked = Object.entries({ a: fields.a_won, b: fields.b_won, tie: fields.tied }).filter(([, is]) => is)
  if (fields.winner === undefined)
    return marked.length === 1 ? marked[0]![0] : intake.fault(place, 'winner: must name one side, or a tie')
  const winner = String(fields.winner).trim()
  const word = winner.toLowerCase().replace(/[^a-z0-9]/g, '')
  return (
    SIDES.find((side) => fields[`system_${side}`] === winner) ??
    Object.entries(WINNERS).find(([, test]) => test.test(word))?.[0] ??
    intake.fault(place, `winner: "${winner.slice(0, 80)}" is not left, right, a, b, tie, or one of the two systems`)
  )
}

function listIn(cell: unknown): unknown[] | undefined {
  try {
    const list: unknown = typeof cell === 'string' && /^\[\s*(?:"|null)/.test(cell) ? JSON.parse(cell) : cell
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
      : messagesIn(typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? ''))
  const ends = all?.flatMap(({ role, from }, at) => (roleOf(role ?? from) === 'assistant' ? at + 1 : []))
  return all?.slice(0, ends![Number(turn) - 1])
}

/** Each side as a row of answers, with its question's id. Where the sheet has no texts, it has none. */
function sidesIn(rows: TypedRow[], { fields: columns }: Layout, intake: Intake): Row[][] {
  const has = (field: string): boolean => [...columns.values()].includes(field)
  const wasKnown = intake.hasQuestions
  const all = rows.map((row, at) => {
    const { question_id, question } = row.fields
    const talks = SIDES.map((side) => conversationIn(row.fields, row.fields[`answer_${side}`]))
    if (talks.every(Boolean))
      return talks.map((messages, side) => ({
        ...row,
        fields: { system: side, seed: at, question_id, messages } as Row,
      }))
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

  sidesIn(rows, layout, intake).forEach((sides, at) => {
    const { fields, place } = rows[at]!
    const {
      system_a: a,
      system_b: b,
      reviewer,
      kind = layout.raters,
      blind,
      note,
      tags,
    } = fields as Record<string, string | undefined>
    const [winner, question] = [winnerIn(rows[at]!, intake), sides[0]!.question as string | undefined]
    if (a === undefined || b === undefined) return intake.fault(place, 'a system’s name is missing')
    if (!winner || question === undefined) return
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
  if (layout.raters === 'human') intake.note(`The votes in ${table.name} are read as people’s`)
}
