import { extended, groupBy, indexBy, sameValue } from '../domain/collections'
import { bareTurns, turnsOf } from '../domain/conversation'
import type { StudyEvent } from '../domain/events'
import { createReader } from '../domain/readings'
import { sentencesOf } from '../domain/sentences-of'
import { pairKey, runsOf, settingsIn, type Amendment, type RawAnswer, type Study } from '../domain/study'
import { formatOf } from '../domain/study-format'
import { DRAWS, drawsFile } from './draws'
import { jsonFile, type Files } from './files'
import { jsonLinesFile } from './json'
import { withoutNamesakes } from './namesakes'
import { publishedPreference } from './pairs'
import type { RetiredRow } from './parse'
import { holdsLabels, withKnownFields, withoutPrivateNames } from './private'

/** What a study folder records besides the rows that count. */
export interface History {
  amendments: Amendment[]
  events: StudyEvent[]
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

export function folderFiles(study: Study, { amendments, events, retired, media = new Map() }: History): Files {
  const format = formatOf(study)
  const fit = (kind: 'questions' | 'answers', rows: Iterable<object>): Uint8Array =>
    jsonLinesFile(rows, format === 1 ? undefined : (row) => withoutNamesakes(kind, row))
  const files: Files = new Map([
    ['study.json', jsonFile({ ...settingsIn(study), format })],
    ['questions.jsonl', fit('questions', study.questions)],
    ['answers.jsonl', fit('answers', answerRows(study))],
    ...media,
  ])
  if (study.settings.review.sample) files.set(DRAWS, drawsFile(study))
  const optional = {
    runs: study.runs,
    reviews: study.reviews.map(withKnownFields),
    adjudications: study.adjudications.map(withKnownFields),
    pairs: [
      ...indexBy(
        [
          ...(study.preferences ?? []).map(({ question, seed, a, b }) => ({ question, seed, a, b })),
          ...(study.pairs ?? []),
        ],
        pairKey,
      ).values(),
    ],
    preferences: (study.preferences ?? []).map(publishedPreference),
    amendments,
    events: events.map(withoutPrivateNames),
  }
  for (const [name, rows] of Object.entries(optional))
    if (rows.length > 0) files.set(`${name}.jsonl`, jsonLinesFile(rows))
  for (const [kind, rows] of groupBy(retired, (row) => row.kind))
    files.set(
      `retired/${kind}.jsonl`,
      jsonLinesFile(rows.map((one) => (holdsLabels(one) ? withKnownFields(one.row) : one.row))),
    )
  return files
}
