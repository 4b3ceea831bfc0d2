// Format 1 kept any field, so a stored row may have a `turns` or `images` that is something else. Those read as none.
import { TURN_ROLES, type ChatTurn, type Question, type Reading } from './study'

export const isImagePath = (path: unknown): path is string =>
  typeof path === 'string' && /^media\/[\da-f]{64}\.(?:png|jpeg|webp|gif)$/.test(path)

export const imagesOf = ({ images }: { images?: unknown }): string[] =>
  Array.isArray(images) ? images.filter(isImagePath) : []

const isTurn = (turn: ChatTurn | null): boolean =>
  TURN_ROLES.includes(turn?.role as never) && typeof turn!.text === 'string'

/** Only the fields that a reviewer may be sent. */
export function bareTurns(turns: unknown): ChatTurn[] | undefined {
  if (!Array.isArray(turns) || !turns.every(isTurn)) return undefined
  return turns.map((turn: ChatTurn) => {
    const [{ role, text }, images] = [turn, imagesOf(turn)]
    return images.length > 0 ? { role, text, images } : { role, text }
  })
}

/** The conversation that a reviewer reads above the question. */
export const turnsOf = (question: Question, reading: Pick<Reading, 'shown_turns'> = {}): ChatTurn[] =>
  bareTurns(reading.shown_turns) ?? bareTurns(question.turns) ?? []

/** Every image that a question, an answer or a reading names. */
export const imagesIn = (row: { images?: unknown; turns?: unknown; shown_turns?: unknown }): string[] =>
  row.images || row.turns || row.shown_turns
    ? [row, ...(bareTurns(row.turns) ?? []), ...(bareTurns(row.shown_turns) ?? [])].flatMap(imagesOf)
    : []
