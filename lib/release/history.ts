import { indexBy } from '../domain/collections'
import { eventsOfType, type StudyEvent } from '../domain/events'
import { answerKey, describeAnswer, type AnswerName, type Labels, type Study } from '../domain/study'
import { labelsHash, sha256, type Files } from '../folder/files'

interface Row extends AnswerName {
  authors: string[]
  labels?: Labels
  via?: string
}

type Submission = Extract<StudyEvent, { type: 'reviewed' | 'resolved' }>

/** `allowed` may stand as rows, and `required` must. An event names one answer, and speaks for its twins too. */
function* mismatches(
  noun: string,
  study: Study,
  rows: Row[],
  allowed: Submission[],
  required: Submission[],
): Generator<string> {
  const answers = indexBy(study.answers, answerKey)
  const keyOf = (name: AnswerName, author: string | null, hash: string): string =>
    sha256([author, hash, name.question, answers.get(answerKey(name))?.shown].join('\t'))
  const recorded = new Set(allowed.map(({ answer, by, labels }) => keyOf(answer!, by, labels)))
  const present = new Set<string>()
  for (const row of rows.filter(({ via }) => via === 'page' || via === 'token')) {
    const keys = row.authors.map((author) => keyOf(row, author, labelsHash(row.labels ?? {})))
    keys.forEach((key) => present.add(key))
    if (!keys.some((key) => recorded.has(key)))
      yield `the ${noun} by ${row.authors.join(' and ')} of ${describeAnswer(row)} is not one that they submitted`
  }
  for (const { answer, by, labels } of required)
    if (!present.has(keyOf(answer!, by, labels)))
      yield `the ${noun} that ${by} submitted for ${describeAnswer(answer!)} is missing or changed`
}

/** The submissions of one kind, as amendments left them. */
function submissionsOf(events: StudyEvent[], type: Submission['type']): (Submission & { isVoid?: boolean })[] {
  const made: (Submission & { isVoid?: boolean })[] = []
  for (const event of events) {
    if (event.type === 'reviewed' || event.type === 'resolved') {
      // Version 0.1.0 could record a resolution with no labels, which changed none.
      const counts = event.type === 'resolved' ? event.labels !== labelsHash({}) : event.counted
      if (event.type === type && event.answer && counts) made.push({ ...event })
    } else if (event.type === 'set_aside' && type === 'reviewed') {
      for (const one of made) one.isVoid ||= one.by === event.member
    } else if (event.type === 'reopened')
      for (const one of made) {
        if (event.answer && answerKey(event.answer) !== answerKey(one.answer!)) continue
        const left = event[type === 'reviewed' ? 'reviews' : 'resolutions'][`${one.answer!.question} ${one.labels}`]
        one.isVoid ||= left === null
        one.labels = left ?? one.labels
      }
  }
  return made
}

const stands = ({ isVoid }: { isVoid?: boolean }): boolean => !isVoid

/** Where the labels made in the app, or the source files, depart from the history. */
export function* historyFaults(study: Study, events: StudyEvent[], files: Files): Generator<string> {
  if (events.length === 0) return
  const reviewed = submissionsOf(events, 'reviewed')
  const latest = [...indexBy(reviewed, ({ answer, by }) => `${answerKey(answer!)}\t${by}`).values()].filter(stands)
  yield* mismatches(
    'review',
    study,
    study.reviews.map((review) => ({ ...review, authors: [review.reviewer] })),
    latest,
    latest,
  )

  const resolved = submissionsOf(events, 'resolved')
  const last = [...indexBy(resolved, ({ answer }) => answerKey(answer!)).values()].filter(stands)
  yield* mismatches(
    'resolution',
    study,
    study.adjudications.map((row) => ({ ...row, authors: row.by })),
    resolved.filter(stands),
    last,
  )

  const imported = new Set(eventsOfType(events, 'imported').flatMap((event) => event.files.map((file) => file.sha256)))
  for (const [path, bytes] of files)
    if (path.startsWith('source/') && !imported.has(sha256(bytes))) yield `${path} is not a file that was imported`
}
