import type { ChatTurn } from '../../domain/study'
import { findQuestions, type Request } from '../calls/find-questions'
import { messagesIn, prompt, turnsIn } from '../calls/messages'
import { squeezed, type Intake } from '../intake'
import { shaped } from '../tools/shapes'
import type { TypedRow } from './records'

/** A row's conversation up to its question. A last reply in it is the answer, unless a column has that. */
function turnsOf({ fields, place }: TypedRow, hasAnswer: boolean, intake: Intake): ChatTurn[] | undefined {
  const listed =
    typeof fields.messages === 'string' && fields.messages.startsWith('[')
      ? messagesIn(fields.messages)
      : (fields.messages ?? [])
  if (!listed) return intake.fault(place, 'messages: is not a list of messages in JSON, which needs double quotes')
  const given = shaped(prompt, listed, `${place}: messages`, intake)
  if (!given) return undefined
  const turns = turnsIn(given, intake)
  const text = typeof fields.question === 'string' ? fields.question : undefined
  const last = turns.findLast(({ role }) => role === 'user')
  // The question's column may have only its id.
  if (text && intake.knows(text) && fields.question_id === undefined) fields.question_id = text
  else if (text && !squeezed(last?.text ?? '').includes(squeezed(text))) turns.push({ role: 'user', text })
  if (turns.length > 1 && turns.at(-1)!.role === 'assistant') {
    const reply = turns.pop()!.text
    if (hasAnswer) fields.text ??= reply
    if (fields.text !== reply)
      intake.note('A last reply in a conversation is left out where another column has the answer', 'row')
  }
  if (fields.images && (turns.length > 0 || fields.question_id === undefined)) {
    if (turns.length === 0) turns.push({ role: 'user', text: '' })
    intake.folder.images.resolve('questions', fields, place, (fault) => intake.fault(place, fault))
    turns.at(-1)!.images = [...(turns.at(-1)!.images ?? []), ...(fields.images as string[])]
  }
  if (turns.length > 0 && typeof fields.instructions === 'string')
    turns.unshift({ role: 'system', text: fields.instructions })
  return turns
}

/** Gives each row of a table with conversations its question's id, and what of the conversation is its answer's. */
export function placeConversations(rows: TypedRow[], isAnswers: boolean, intake: Intake): TypedRow[] {
  const asked = rows.flatMap((row): (Request & { row: TypedRow })[] => {
    const turns = turnsOf(row, isAnswers, intake)
    const { system, seed, question, messages, question_id: id } = row.fields as Record<string, string | undefined>
    if (turns?.length === 0 && id === undefined) intake.fault(row.place, 'question: is missing')
    const names = {
      ids: id === undefined ? [] : [id],
      isNamedById: id !== undefined,
      formers: [question, messages].filter((text) => typeof text === 'string'),
    }
    return turns?.length ? [{ row, turns, place: row.place, run: `${system} ${seed}`, ...names }] : []
  })
  findQuestions(asked, intake).forEach(({ question, ...own }, at) =>
    Object.assign(asked[at]!.row.fields, own, { question_id: question, question: undefined }),
  )
  for (const { fields } of rows) for (const field of ['messages', 'images']) delete fields[field]
  return rows.filter(({ fields }) => fields.question_id !== undefined)
}
