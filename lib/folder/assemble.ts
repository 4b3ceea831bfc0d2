import { ensure, extended, indexBy, sameValue } from '../domain/collections'
import { imagesIn } from '../domain/conversation'
import { LIMITS } from '../domain/limits'
import { Problem } from '../domain/problem'
import { bareCitation, contextOf, createReader, type DerivedReading } from '../domain/readings'
import type { Settings } from '../domain/settings'
import {
  answerKey,
  clusterOf,
  pairKey,
  reviewKey,
  runKey,
  runsOf,
  type Answer,
  type Question,
  type RawAnswer,
  type Review,
  type Run,
  type Study,
} from '../domain/study'
import { count, listOf } from '../present/wording'
import { checkLabels } from './check-labels'
import type { Faults } from './faults'
import { checkPairs, preferenceKey } from './pairs'
import type { ParsedFolder } from './parse'
import { isWrittenOut } from './unknown-rules'

/** What a study already holds, where the files add to one. */
export interface Base {
  questions: Question[]
  runs: Run[]
  answers: Answer[]
  reviewedBlind: Set<string>
}

export interface Arrival {
  raw: RawAnswer
  answer: Answer
  /** Absent where the study already has this very answer. */
  reading?: DerivedReading
}

const NO_BASE: Base = { questions: [], runs: [], answers: [], reviewedBlind: new Set() }

function checkRepeats<T extends object>(rows: T[], keyOf: (row: T) => string, fields: string, faults: Faults): void {
  const seen = new Map<string, T>()
  for (const row of rows) {
    const first = ensure(seen, keyOf(row), () => row)
    if (first !== row) faults.add(row, `${fields}: repeats ${faults.placeOf(first)}`)
  }
}

function checkPanels(questions: Iterable<Question>, faults: Faults): void {
  const first = new Map<string, Question>()
  for (const question of questions) {
    const other = ensure(first, clusterOf(question), () => question)
    if (other.panel !== question.panel)
      faults.add(question, `panel: cluster "${clusterOf(question)}" is in two panels (see question ${other.id})`)
  }
}

function checkImages({ questions, answers, media, faults }: ParsedFolder, base: Base): void {
  const known = new Set([...media.keys(), ...[...base.questions, ...base.answers].flatMap(imagesIn)])
  if (known.size > LIMITS.imagesPerStudy) faults.add('media', `a study holds at most ${LIMITS.imagesPerStudy} images`)
  for (const row of [...questions, ...answers])
    for (const path of imagesIn(row)) if (!known.has(path)) faults.add(row, `images: there is no file ${path}`)
}

/** A study that was past the limit before there was one can still be added to, under the names that it has. */
function refuseTooManySystems({ runs, answers, faults }: ParsedFolder, base: Base): void {
  const known = new Set([...base.runs, ...base.answers].map(({ system }) => system))
  const added: (Run | RawAnswer)[] = []
  for (const row of [...answers, ...runs]) if (known.size < known.add(row.system).size) added.push(row)
  if (added.length === 0 || known.size <= LIMITS.systems) return
  const names = added.slice(0, 3).map(({ system }) => `"${system}"`)
  throw new Problem(
    'invalid',
    `This would make ${count(known.size)} systems, and a study holds at most ${LIMITS.systems}. Is a column of ids being read as the system?`,
    [`${faults.placeOf(added[0]!)}: system: starts with ${listOf(names)}. It should name the model that answered.`],
  )
}

/** An export writes `shown` and `citations` out, and is still the same answer. */
function isSameAnswer(raw: RawAnswer, stored: Answer): boolean {
  const derived = {
    shown: undefined,
    sentences: undefined,
    citations: undefined,
    shown_turns: undefined,
    shown_instructions: undefined,
  }
  const cited = (answer: RawAnswer): unknown =>
    answer.citations?.map(({ id, source }) => bareCitation({ id, source, claim: '' }))
  return (
    sameValue({ ...raw, ...derived }, { ...stored, ...derived }) &&
    (raw.shown === undefined || raw.shown.trim() === stored.shown) &&
    (raw.citations === undefined || stored.shown === '' || sameValue(cited(raw), cited(stored)))
  )
}

function checkCitations(raw: RawAnswer, { citations, shown }: DerivedReading, faults: Faults): void {
  if (citations.length > LIMITS.citationsPerAnswer)
    faults.add(raw, `text: has more than ${LIMITS.citationsPerAnswer} citations`)
  if (!raw.citations) return
  citations.forEach(({ claim }, at) => {
    if (!claim || !shown.includes(claim))
      faults.add(raw, `citations.${at}.claim: is not an exact quote of the shown text`)
  })
}

function checkKinds(rows: Pick<Review, 'reviewer' | 'kind'>[], faults: Faults): void {
  const kinds = new Map<string, Review['kind']>()
  for (const row of rows)
    if (ensure(kinds, row.reviewer, () => row.kind) !== row.kind)
      faults.add(row, `kind: "${row.reviewer}" is a human in one row and a model in another`)
}

/** The checks that look beyond one question's rows. They add to the folder's faults. */
export function checkWhole(folder: ParsedFolder, base: Base = NO_BASE): void {
  const { faults } = folder
  // What 0.1.0 wrote out had no such limit.
  const isOld = folder.study?.stated.format === 1 && isWrittenOut(folder.study.stated)
  if (!folder.isFrozen && !isOld) refuseTooManySystems(folder, base)
  checkRepeats(folder.questions, (question) => question.id, 'id', faults)
  checkRepeats(folder.runs, runKey, 'system, seed', faults)
  const questions = indexBy([...base.questions, ...folder.questions], (question) => question.id)
  checkPanels(questions.values(), faults)
  checkImages(folder, base)
  for (const run of folder.runs)
    for (const id of run.exposed_questions ?? [])
      if (!questions.has(id)) faults.add(run, `exposed_questions: there is no question "${id}"`)

  checkKinds(folder.reviews, faults)
  checkKinds(folder.preferences, faults)
}

/** Checks that the rows fit together and with `base`, and gives each answer its shown text and citations. */
export function assemble(folder: ParsedFolder, settings: Settings, base: Base = NO_BASE): Arrival[] {
  const { faults } = folder
  if (!folder.isPart) checkWhole(folder, base)
  checkRepeats(folder.answers, answerKey, 'system, seed, question', faults)
  checkRepeats(folder.reviews, reviewKey, 'reviewer', faults)
  checkRepeats(folder.pairs, pairKey, 'question, seed, a, b', faults)
  checkRepeats(folder.preferences, preferenceKey, 'reviewer', faults)
  const questions = indexBy([...base.questions, ...folder.questions], (question) => question.id)
  const runs = [...runsOf(base), ...runsOf(folder)]
  const reader = createReader(settings, runs)
  const answers = indexBy(base.answers, answerKey)
  const reviewedBlind = new Set(base.reviewedBlind)
  const arrivals: Arrival[] = []
  for (const raw of folder.answers) {
    const question = questions.get(raw.question)
    const stored = answers.get(answerKey(raw))
    if (!question) faults.add(raw, `question: there is no question "${raw.question}"`)
    else if (stored && isSameAnswer(raw, stored)) arrivals.push({ raw, answer: stored })
    else {
      const reading = reader.read(question, raw)
      const answer = extended(raw, { shown: reading.shown, citations: reading.citations, ...contextOf(reading) })
      checkCitations(raw, reading, faults)
      answers.set(answerKey(raw), answer)
      reviewedBlind.delete(answerKey(raw))
      arrivals.push({ raw, answer, reading })
    }
  }
  faults.throwIfAny()

  const systems = new Set([...runs, ...folder.retired.map(({ row }) => row)].map(({ system }) => String(system)))
  checkLabels(
    folder.reviews,
    folder.adjudications,
    { rubric: settings.rubric, questions, answers, systems, reviewedBlind },
    faults,
  )
  checkPairs(
    folder.pairs,
    folder.preferences,
    { rubric: settings.rubric, questions, runs: new Set(runs.map(runKey)) },
    faults,
  )
  faults.throwIfAny()
  return arrivals
}

/** A folder that stands alone, or a part of one, as a study. */
export function studyOf(folder: ParsedFolder): Study {
  if (!folder.study)
    folder.faults.add('study.json', 'is missing. A study folder has study.json, questions.jsonl and answers.jsonl.')
  folder.faults.throwIfAny()

  const { settings } = folder.study!
  const { questions, runs, reviews, adjudications, pairs, preferences } = folder
  return {
    settings,
    questions,
    runs,
    reviews,
    adjudications,
    pairs,
    preferences,
    answers: assemble(folder, settings).map(({ answer }) => answer),
  }
}
