import { groupBy, indexBy } from '../domain/collections'
import type { StudyEvent } from '../domain/events'
import { createReader } from '../domain/readings'
import { runsOf, type Amendment, type RawAnswer, type Study } from '../domain/study'
import { jsonFile, type Files } from './files'
import { jsonLinesFile } from './json'
import type { RetiredRow } from './parse'
import { holdsLabels, withKnownFields, withoutPrivateNames } from './private'

/** What a study folder records besides the rows that count. */
export interface History {
  amendments: Amendment[]
  events: StudyEvent[]
  retired: RetiredRow[]
}

/** `shown` is left out only where it is the raw text and reading the folder again would leave it so. */
function answerRows(study: Study): RawAnswer[] {
  const reader = createReader(study.settings, runsOf(study))
  const questions = indexBy(study.questions, (question) => question.id)
  return study.answers.map(({ shown, ...answer }) => {
    const isRaw = shown === (answer.text ?? '') && reader.show(questions.get(answer.question)!, answer).shown === shown
    return isRaw ? answer : { ...answer, shown }
  })
}

export function folderFiles(study: Study, { amendments, events, retired }: History): Files {
  const files: Files = new Map([
    ['study.json', jsonFile(study.settings)],
    ['questions.jsonl', jsonLinesFile(study.questions)],
    ['answers.jsonl', jsonLinesFile(answerRows(study))],
  ])
  const optional = {
    runs: study.runs,
    reviews: study.reviews.map(withKnownFields),
    adjudications: study.adjudications.map(withKnownFields),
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
