import type { AssignmentView, CheckView, ReadingView } from '../../contracts/work'
import type { Check } from '../../domain/checks'
import { imagesOf, turnsOf } from '../../domain/conversation'
import { barePassage } from '../../domain/readings'
import { evidenceOf, type Question, type Reading } from '../../domain/study'
import type { Turn } from './read-items'

export const checkView = ({ id, kind, prompt, options, fact, citation }: Check): CheckView => ({
  id,
  kind,
  prompt,
  options,
  critical: fact?.critical,
  claim: citation?.claim,
  source: citation?.source,
})

interface Readable {
  question: Question
  reading: Reading
  checks: Check[]
}

const ifAny = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined)

export const readingView = ({ question, reading, checks }: Readable): ReadingView => ({
  instructions: reading.shown_instructions,
  turns: ifAny(turnsOf(question, reading)),
  question: question.question,
  images: ifAny(imagesOf(question)),
  answer: reading.shown,
  evidence: evidenceOf(question, reading).map(barePassage),
  checks: checks.map(checkView),
})

export const assignmentView = (
  set: Readable,
  turn: Pick<Turn, 'id' | 'version' | 'later' | 'ordinal' | 'outOf'>,
  protocol: number,
): AssignmentView => ({
  id: turn.id,
  version: turn.version,
  protocol,
  ...readingView(set),
  later: turn.later,
  ordinal: turn.ordinal,
  out_of: turn.outOf,
})

export const excerptOf = (text: string): string => {
  const characters = [...text.slice(0, 1000).replace(/\s+/g, ' ')]
  return characters.length > 220 ? `${characters.slice(0, 220).join('')}…` : characters.join('')
}
