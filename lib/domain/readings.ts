import { ensure, sameValue, unique } from './collections'
import { bareTurns, turnsOf } from './conversation'
import { allowsCitations, type Settings } from './settings'
import { evidenceOf, type Citation, type Passage, type Question, type RawAnswer, type Reading, type Run } from './study'
import { findCitations } from './text/citations'
import { createMasker, HIDDEN, type ShownText } from './text/shown-text'
import { dropTemplateTokens } from './text/template-tokens'

export interface DerivedReading extends Reading {
  sentences?: number
  masks: number
  doubtful: string[]
}

type Context = Pick<Reading, 'shown_turns' | 'shown_instructions'>

interface Reader {
  read: (question: Question, answer: RawAnswer) => DerivedReading
  /** What the answer's raw text would be shown as, whatever `shown` it brings. */
  show: (question: Question, answer: RawAnswer) => ShownText
  /** Likewise for its own turns and its instructions. */
  showContext: (question: Question, answer: RawAnswer) => Context & { doubtful: string[] }
}

export const namesOf = (runs: Run[]): string[] => unique(runs.flatMap((run) => [run.system, ...(run.aliases ?? [])]))

const textsOf = (evidence: Passage[]): string[] => evidence.flatMap(({ id, title, text }) => [id, title ?? '', text])

/** A file's claim may quote the raw text, names and all. It has to quote what the reviewer reads. */
function asShown(citation: Citation, { shown, masked }: ShownText): Citation {
  if (shown.includes(citation.claim)) return citation
  const bare = dropTemplateTokens(citation.claim)
  const longestFirst = masked.toSorted((a, b) => b.length - a.length)
  const hidden = longestFirst.reduce((claim, name) => claim.replaceAll(name, HIDDEN), bare)
  return { ...citation, claim: shown.includes(bare) ? bare : hidden }
}

export const countMasks = (text: string | undefined, shown: string): number =>
  shown.includes(HIDDEN) ? Math.max(0, shown.split(HIDDEN).length - (text ?? '').split(HIDDEN).length) : 0

/** Makes the shown text and finds the citations, where an answer does not bring its own. */
export function createReader(settings: Settings, runs: Run[]): Reader {
  const masker = createMasker(namesOf(runs), settings.masks)
  const subjects = new Map<Question | Passage[], string[]>()
  const subjectsFor = (question: Question, answer: RawAnswer): string[] => {
    const evidence = evidenceOf(question, answer)
    const asked = ensure(subjects, question, () => {
      const said = turnsOf(question).filter(({ role }) => role === 'user')
      return masker.subjectsOf([question.question, ...[...question.facts, ...said].map(({ text }) => text)])
    })
    const given = ensure(subjects, evidence, () => unique(masker.subjectsOf(textsOf(evidence))))
    return [...asked, ...given]
  }
  const show: Reader['show'] = (question, answer) => masker.show(answer.text ?? '', () => subjectsFor(question, answer))
  const instructed = ({ instructions }: RawAnswer): string | undefined =>
    settings.review.show_instructions && typeof instructions === 'string' ? instructions : undefined
  const showContext: Reader['showContext'] = (question, answer) => {
    const doubtful: string[] = []
    const mask = (raw: string, role: string): string => {
      const text = masker.show(raw, () => subjectsFor(question, answer), role === 'system')
      doubtful.push(...text.doubtful)
      return text.shown
    }
    const instructions = instructed(answer)
    return {
      shown_turns: bareTurns(answer.turns)?.map((turn) => ({ ...turn, text: mask(turn.text, turn.role) })),
      shown_instructions: (instructions && mask(instructions, 'system')) || undefined,
      doubtful,
    }
  }
  return {
    show,
    showContext,
    read(question, answer) {
      const text =
        answer.shown === undefined ? show(question, answer) : { shown: answer.shown.trim(), masked: [], doubtful: [] }
      const ids = evidenceOf(question, answer).map((passage) => passage.id)
      const given = text.shown === '' ? [] : answer.citations?.map((citation) => asShown(citation, text))
      const { citations, sentences } =
        !given && allowsCitations(settings.rubric) ? findCitations(text.shown, ids) : { citations: given ?? [] }
      const context = showContext(question, answer)
      return {
        shown: text.shown,
        citations,
        sentences,
        evidence: answer.evidence,
        shown_turns: context.shown_turns && (bareTurns(answer.shown_turns) ?? context.shown_turns),
        shown_instructions: (instructed(answer) && answer.shown_instructions) ?? context.shown_instructions,
        masks: countMasks(answer.text, text.shown),
        doubtful: unique([...text.doubtful, ...context.doubtful]),
      }
    },
  }
}

/** Only the fields that a reviewer may be sent. */
export const barePassage = ({ id, text, title, url }: Passage): Passage => ({ id, text, title, url })
export const bareCitation = ({ id, source, claim }: Citation): Citation => ({ id, source, claim })

/** The same for twins, and for nothing else. Evidence or turns that repeat the question's are left out. */
export function twinReading(question: Question, reading: Reading): Reading {
  const own = reading.evidence?.map(barePassage)
  const differs = own && JSON.stringify(own) !== JSON.stringify(question.evidence.map(barePassage))
  const isAsked = !reading.shown_turns || sameValue(reading.shown_turns, turnsOf(question))
  // The order of the fields is stored: it decides the hash, and SQL knows a failed answer by its start.
  return {
    shown: reading.shown,
    citations: reading.citations.map(bareCitation),
    evidence: differs ? own : undefined,
    ...contextOf({
      shown_turns: isAsked ? undefined : reading.shown_turns,
      shown_instructions: reading.shown_instructions,
    }),
  }
}

/** Leaves out what is absent, so that an answer without a conversation gains no fields. */
export const contextOf = ({ shown_turns, shown_instructions }: Context): Context => ({
  ...(shown_turns && { shown_turns }),
  ...(shown_instructions && { shown_instructions }),
})
