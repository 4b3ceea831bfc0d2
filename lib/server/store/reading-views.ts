import type { AssignmentView, CheckView, ReadingView } from '../../contracts/work'
import type { Check } from '../../domain/checks'
import { imagesOf } from '../../domain/conversation'
import { contextIn, sidesOf, splitContexts, type Context } from '../../domain/preferences/sides'
import type { ItemReading, Question, Reading } from '../../domain/study'
import { promptFor } from '../../present/checks'
import type { Turn } from './read-items'

export const checkView = ({ id, kind, prompt, options, descriptions, scale, fact, citation }: Check): CheckView => ({
  id,
  kind,
  prompt: promptFor({ kind, prompt }),
  options,
  descriptions,
  scale,
  critical: fact?.critical,
  claim: citation?.claim,
  source: citation?.source,
})

interface Readable {
  question: Question
  reading: ItemReading
  checks: Check[]
}

const ifAny = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined)

function pairView(question: Question, sides: Reading[]): Context & Pick<ReadingView, 'answers' | 'contexts'> {
  const { shared, own } = splitContexts(question, sides)
  return { ...shared, answers: sides.map(({ shown }) => shown), contexts: own }
}

export const readingView = ({ question, reading, checks }: Readable, swapped = false): ReadingView => ({
  question: question.question,
  images: ifAny(imagesOf(question)),
  ...(reading.rival
    ? pairView(question, sidesOf(reading, swapped))
    : { ...contextIn(question, reading), answer: reading.shown }),
  checks: checks.map(checkView),
})

/** An assignment's id is random and lasting, so its last bit is a coin tossed once for each reviewer and pair. */
export const isSwapped = ({ id, review }: Pick<Turn, 'id' | 'review'>): boolean =>
  review?.swapped ?? parseInt(id.at(-1)!, 16) % 2 === 1

export const assignmentView = (
  set: Readable,
  turn: Pick<Turn, 'id' | 'version' | 'later' | 'ordinal' | 'outOf' | 'review'>,
  protocol: number,
): AssignmentView => ({
  id: turn.id,
  version: turn.version,
  protocol,
  ...readingView(set, isSwapped(turn)),
  later: turn.later,
  ordinal: turn.ordinal,
  out_of: turn.outOf,
})

export const excerptOf = (text: string): string => {
  const characters = [...text.slice(0, 1000).replace(/\s+/g, ' ')]
  return characters.length > 220 ? `${characters.slice(0, 220).join('')}…` : characters.join('')
}
