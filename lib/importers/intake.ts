import { ensure, indexBy, sameValue } from '../domain/collections'
import { imagesOf, turnsOf } from '../domain/conversation'
import { answerKey, type Question, type RawAnswer, type Study } from '../domain/study'
import { sha256 } from '../folder/files'
import type { RowKind } from '../folder/layout'
import { addRow, type ParsedFolder } from '../folder/parse'
import { plural } from '../present/wording'
import { Spellings } from './tables/spellings'

export type Row = Record<string, unknown>

/** All that was put to a system. Two questions that differ in any of it are two. */
export type Asked = Pick<Question, 'question' | 'turns' | 'images'>

/** What the study has already. */
export interface Known {
  questions: Question[]
  systems?: string[]
  /** Those of them that have answers. */
  answered?: string[]
  /** By id, the rows that a question had before it was changed. */
  earlier: Map<string, Question[]>
  /** Whether version 0.1.0, which made questions from less of a prompt, may have imported some of it. */
  isOld: boolean
}

export const squeezed = (text: string): string => text.normalize().trim().replace(/\s+/g, ' ')

export function askedKey(asked: Asked): string {
  const turns = turnsOf(asked as Question).map((turn) => [turn.role, squeezed(turn.text), ...imagesOf(turn)])
  const images = imagesOf(asked)
  return squeezed(asked.question) + (turns.length + images.length > 0 ? `\n${JSON.stringify([turns, images])}` : '')
}

export const withoutReplies = (asked: Asked): Asked => ({
  ...asked,
  turns: turnsOf(asked as Question).filter(({ role }) => role === 'user' || role === 'system'),
})

/** Gathers study-folder rows from other formats, which often name a question by its text and describe it in passing. */
export class Intake {
  /** Set while reading a file that version 0.1.0 imported into the study. It may read otherwise now. */
  isRepeat = false
  /** The study's answers, where a tool's files need them. */
  answers: RawAnswer[] = []
  study?: Study
  /** Questions that a sheet of answers described. */
  readonly inPassing = new Set<string>()
  readonly systems = this.spellings('systems')
  readonly people = this.spellings('reviewers')
  private answered?: Set<string>
  private readonly noted = new Map<string, { times: number; noun?: string }>()
  private readonly stored: Map<string, Question>
  private readonly explicit = new Map<string, Question>()
  /** Every way in which each question has been put. */
  private readonly keys = new Map<string, Set<string>>()
  private readonly ids = new Map<string, string>()
  private readonly idsWithoutReplies = new Map<string, string>()
  private readonly patches = new Map<string, { place: string; fields: Row }>()

  constructor(
    readonly folder: ParsedFolder,
    readonly known: Known,
  ) {
    this.stored = indexBy(known.questions, ({ id }) => id)
    for (const question of [...known.questions, ...[...known.earlier.values()].flat()])
      this.learn(question.id, question)
  }

  private spellings(noun: string): Spellings {
    return new Spellings((first, other) =>
      this.note(`"${first}" and "${other}" are two ${noun}. If they are one, write them alike`),
    )
  }

  /** Takes in what files in the study folder's own format have given. */
  learnExplicit(): void {
    this.systems.learn(
      new Set([
        ...(this.known.systems ?? []),
        ...[...this.folder.answers, ...this.folder.runs].map(({ system }) => system),
      ]),
    )
    for (const question of this.folder.questions) {
      this.explicit.set(question.id, question)
      this.learn(question.id, question)
    }
  }

  private learn(id: string, asked: Asked): void {
    const key = askedKey(asked)
    ensure(this.keys, id, () => new Set()).add(key)
    ensure(this.ids, key, () => id)
    if (asked.turns) ensure(this.idsWithoutReplies, askedKey(withoutReplies(asked)), () => id)
  }

  /** Those of the study, and of the files so far. */
  get questions(): Question[] {
    return Array.from(this.keys.keys(), (id) => ({ ...this.questionOf(id), id }) as Question)
  }

  get hasQuestions(): boolean {
    return this.keys.size > 0
  }

  knows(id: unknown): boolean {
    return this.keys.has(String(id))
  }

  isStored(id: string): boolean {
    return this.stored.has(id)
  }

  /** Whether the question with this id is, or once was, this one. */
  isAsked(id: string, asked: Asked): boolean {
    return !!this.keys.get(id)?.has(askedKey(asked))
  }

  idOf(asked: Asked): string | undefined {
    return this.ids.get(askedKey(asked))
  }

  /** A conversation in which the user said the same, whatever was replied. */
  idWithoutReplies(asked: Asked): string | undefined {
    return this.idsWithoutReplies.get(askedKey(withoutReplies(asked)))
  }

  /** The id of this question, which is added if it is new. An id made from the text is the same in any file. */
  byText(asked: Asked, place: string, wished?: string): string {
    const known = this.idOf(asked)
    if (known !== undefined) return known
    const id = `q-${sha256(askedKey(asked)).slice(0, 10)}`
    // Such an id came from this very text, however the question has been reworded since.
    return wished === undefined && this.stored.has(id) ? id : this.byId(wished ?? id, asked, place)
  }

  /** Tools number each run's samples afresh, so a taken id with another text is another question. */
  idFor(wished: string, asked: Asked): string {
    const isFree = !this.knows(wished) || this.isAsked(wished, asked)
    return isFree ? wished : `${wished}-${sha256(askedKey(asked)).slice(0, 6)}`
  }

  byId(wished: string, asked: Asked, place: string): string {
    const id = this.idFor(wished, asked)
    if (this.knows(id)) return id
    if (id !== wished)
      this.note('An id that names another text already is another question, under a longer id', 'question')
    this.describe(id, { ...asked }, place)
    return id
  }

  /** Sets fields of a question. Gives the fields that an earlier row of these files set otherwise, which it leaves. */
  describe(id: string, fields: Row, place: string): string[] {
    if (this.isRepeat && this.stored.has(id)) return []
    if (typeof fields.question === 'string') this.learn(id, fields as Asked)
    const patch = ensure(this.patches, id, () => ({ place, fields: {} as Row })).fields
    return Object.keys(fields).filter(
      (field) => fields[field] !== undefined && !sameValue((patch[field] ??= fields[field]), fields[field]),
    )
  }

  /** What the files or the study say of a question so far. */
  questionOf(id: string): Partial<Question> {
    return { ...(this.explicit.get(id) ?? this.stored.get(id)), ...this.patches.get(id)?.fields }
  }

  fault(place: string, cause: string): undefined {
    this.folder.faults.add(place, cause)
  }

  /** Tells the person how their files were read. With a noun, the note says how many it holds for. */
  note(sentence: string, noun?: string): undefined {
    ensure(this.noted, sentence, () => ({ times: 0, noun })).times++
  }

  get notes(): string[] {
    return Array.from(this.noted, ([sentence, { times, noun }]) =>
      noun ? `${sentence} (${plural(times, noun)}).` : `${sentence}.`,
    )
  }

  add(kind: RowKind | 'pairs' | 'preferences', row: Row, place: string): void {
    addRow(this.folder, kind, row, place)
  }

  /** What the study has from a file of version 0.1.0's stays as that version read it. */
  addAnswer(answer: Row, place: string, isRepeat = this.isRepeat): void {
    this.answered ??= new Set(this.answers.map(answerKey))
    const name = { ...answer, seed: answer.seed ?? 0 } as RawAnswer
    if (!isRepeat || !this.answered.has(answerKey(name))) this.add('answers', answer, place)
  }

  /** Lays what was said in passing over each question as its own file, or the study, has it. */
  finish(): void {
    const { folder, explicit } = this
    folder.questions = folder.questions.filter(
      (question) => !this.patches.has(question.id) || explicit.get(question.id) !== question,
    )
    for (const [id, { place, fields }] of this.patches) {
      const before = explicit.get(id) ?? this.stored.get(id)
      const versions = [before ?? [], this.known.earlier.get(id)?.toReversed() ?? []].flat()
      const facts = Array.isArray(fields.facts) && before && { facts: withWeights(fields.facts, versions) }
      this.add('questions', { id, ...before, ...fields, ...facts }, place)
    }
  }
}

/** A sheet that gives only a fact's text says nothing against its weight. */
function withWeights(facts: Row[], versions: Question[]): Row[] {
  const texts = (some: { text?: unknown }[]): unknown[] => some.map((fact) => fact?.text)
  const before = versions.find((version) => sameValue(texts(version.facts), texts(facts))) ?? versions[0]!
  const known = indexBy(before.facts, ({ text }) => text as unknown)
  const unstated = (['weight', 'critical', 'required'] as const).filter((key) =>
    facts.every((one) => one?.[key] === undefined),
  )
  return facts.map((fact) => ({
    ...Object.fromEntries(unstated.map((key) => [key, known.get(fact?.text)?.[key]])),
    ...fact,
  }))
}
