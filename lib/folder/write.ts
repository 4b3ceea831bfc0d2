import { extended, groupBy, indexBy, sameValue } from '../domain/collections'
import { bareTurns, turnsOf } from '../domain/conversation'
import type { StudyEvent } from '../domain/events'
import { createReader } from '../domain/readings'
import { sentencesOf } from '../domain/sentences-of'
import { pairKey, runsOf, settingsIn, type Amendment, type RawAnswer, type Study } from '../domain/study'
import { formatOf, type Format } from '../domain/study-format'
import { DRAWS, drawsFile, type Drawn } from './draws'
import { jsonFile, type Files } from './files'
import { jsonLinesFile } from './json'
import { withoutNamesakes } from './namesakes'
import { publishedPreference } from './pairs'
import type { RetiredRow } from './parse'
import { holdsLabels, withKnownFields, withoutPrivateNames } from './private'

export interface Chronicle {
  amendments: Amendment[]
  events: StudyEvent[]
}

/** What a study folder records besides the rows that count. */
export interface History extends Chronicle {
  retired: RetiredRow[]
  /** The images that any row names. */
  media?: Files
}

/** What was shown is left out only where it is the raw text and reading the folder again would leave it so. */
function* answerRows(study: Study): Generator<RawAnswer> {
  const reader = createReader(study.settings, runsOf(study))
  const questions = indexBy(study.questions, (question) => question.id)
  for (const whole of study.answers) {
    const { shown, shown_turns, shown_instructions, ...answer } = whole
    const question = questions.get(answer.question)!
    const isRaw = shown === (answer.text ?? '') && reader.show(question, answer).shown === shown
    const row: RawAnswer = isRaw ? answer : extended(answer, { shown })
    if (answer.citations.length > 0) row.sentences = sentencesOf(question, whole)
    const [own, again] = [bareTurns(answer.turns), reader.showContext(question, answer)]
    const turns = (own || shown_turns) && turnsOf(question, { shown_turns })
    if (!sameValue([turns, turns], [own, again.shown_turns])) row.shown_turns = turns
    const instructions = shown_instructions ?? ''
    if (instructions !== (again.shown_instructions ?? '') || (instructions && instructions !== answer.instructions))
      row.shown_instructions = instructions
    yield row
  }
}

const withRows = (lists: Record<string, object[]>): Files =>
  new Map(
    Object.entries(lists).flatMap(([name, rows]) => (rows.length ? [[`${name}.jsonl`, jsonLinesFile(rows)]] : [])),
  )

/** The files that a part of a study can be added to. It has to list every run, whose names are hidden. */
export function rowFiles(study: Study, format: Format): Files {
  const { reviews, adjudications, pairs = [], preferences = [] } = study
  const fit = (kind: 'questions' | 'answers', rows: Iterable<object>): Uint8Array =>
    jsonLinesFile(rows, format === 1 ? undefined : (row) => withoutNamesakes(kind, row))
  return new Map([
    ['questions.jsonl', fit('questions', study.questions)],
    ['answers.jsonl', fit('answers', answerRows(study))],
    ...withRows({
      reviews: reviews.map(withKnownFields),
      adjudications: adjudications.map(withKnownFields),
      pairs: [
        ...indexBy(
          [...preferences.map(({ question, seed, a, b }) => ({ question, seed, a, b })), ...pairs],
          pairKey,
        ).values(),
      ],
      preferences: preferences.map(publishedPreference),
    }),
  ])
}

/** These can be added to as well. */
export const retiredFiles = (retired: RetiredRow[]): Files =>
  new Map(
    Array.from(
      groupBy(retired, (row) => row.kind),
      ([kind, rows]) => [
        `retired/${kind}.jsonl`,
        jsonLinesFile(rows.map((one) => (holdsLabels(one) ? withKnownFields(one.row) : one.row))),
      ],
    ),
  )

/** What is written of the study as a whole. */
export type Outline = Drawn & Pick<Study, 'runs'>

export function outlineFiles(outline: Outline, format: Format, { amendments, events }: Chronicle): Files {
  const { settings, runs } = outline
  const files: Files = new Map([
    ['study.json', jsonFile({ ...settings, format })],
    ...withRows({ runs, amendments, events: events.map(withoutPrivateNames) }),
  ])
  return settings.review.sample ? files.set(DRAWS, drawsFile(outline)) : files
}

export function folderFiles(study: Study, history: History): Files {
  const format = formatOf(study)
  return new Map([
    ...outlineFiles({ ...study, settings: settingsIn(study) }, format, history),
    ...rowFiles(study, format),
    ...retiredFiles(history.retired),
    ...(history.media ?? []),
  ])
}
