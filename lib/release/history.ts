import { ensure, extended, indexBy } from '../domain/collections'
import { eventsOfType, type StudyEvent } from '../domain/events'
import { answersIn, byCheck } from '../domain/preferences/sides'
import { answerKey, describeAnswer, type AnswerName, type Pair, type RuledLabels, type Study } from '../domain/study'
import { labelsHash, sha256, type Files } from '../folder/files'

/** A study, or a part of one, with the events that are about it or about no answer. */
export interface Labelled {
  study: Study
  events: StudyEvent[]
}

interface Row extends AnswerName {
  authors: string[]
  labels?: RuledLabels
  via?: string
}

type Submission = Extract<StudyEvent, { type: 'reviewed' | 'resolved' }>

type SendBack = Extract<StudyEvent, { type: 'sent_back' }>
type TwinKey = (name: AnswerName) => string

const isFromApp = ({ via }: { via?: string }): boolean => via === 'page' || via === 'token'
const isSubmission = (event: StudyEvent): event is Submission => event.type === 'reviewed' || event.type === 'resolved'

export function reviewDates(events: StudyEvent[]): Record<'first_review_at' | 'last_label_at', string | null> {
  return {
    first_review_at: events.find(isSubmission)?.date ?? null,
    last_label_at: events.findLast(isSubmission)?.date ?? null,
  }
}

/** An event names one answer, and speaks for its twins too. */
export function twinKeys(study: Study): TwinKey {
  const answers = indexBy(study.answers, answerKey)
  const keys = new Map<string, string>()
  return (name) =>
    ensure(keys, answerKey(name), () => sha256([name.question, answers.get(answerKey(name))?.shown].join('\t')))
}

/** By twin key and check, each time that it was sent back and that was not cancelled. */
export function sendBacks(events: StudyEvent[], twinKey: TwinKey): Map<string, SendBack[]> {
  const made = new Map<string, SendBack[]>()
  for (const event of events)
    if ((event.type === 'sent_back' || event.type === 'send_back_cancelled') && event.answer)
      for (const check of event.checks) {
        const own = ensure(made, `${twinKey(event.answer)}\t${check}`, () => [])
        if (event.type === 'sent_back') own.push(event)
        else own.pop()
      }
  return made
}

const sendsBack = ({ labels }: Pick<Row, 'labels'>): boolean => Object.values(labels ?? {}).includes(null)

function* sendBackFaults({ adjudications }: Study, events: StudyEvent[], twinKey: TwinKey): Generator<string> {
  const recorded = sendBacks(events, twinKey)
  const present = new Set<string>()
  for (const row of adjudications.filter(sendsBack))
    for (const [check, label] of Object.entries(row.labels)) {
      const key = `${twinKey(row)}\t${check}`
      const isRecorded = recorded.get(key)?.some(({ by, reason }) => row.by.includes(by!) && reason === row.reason)
      if (isFromApp(row) && (label !== null || !isRecorded))
        yield `${check} of ${describeAnswer(row)} was not sent back by ${row.by.join(' and ')} for that reason`
      present.add(key)
    }
  if (recorded.size === 0) return
  // A later resolution or amendment may have taken the row's place.
  const overtakenAt = new Map<string, string>()
  for (const { type, answer, date } of events)
    if (type === 'resolved' || type === 'reopened') overtakenAt.set(answer ? twinKey(answer) : type, date)
  for (const [key, made] of recorded) {
    const last = made.at(-1)
    if (!last || present.has(key)) continue
    if ([twinKey(last.answer!), 'reopened'].every((what) => (overtakenAt.get(what) ?? '') < last.date))
      yield `${key.split('\t')[1]} of ${describeAnswer(last.answer!)} was sent back, and its row is missing`
  }
}

/** `allowed` may stand as rows, and `required` must. */
function* mismatches(
  noun: string,
  twinKey: TwinKey,
  rows: Row[],
  allowed: Submission[],
  required: Submission[],
): Generator<string> {
  const keyOf = (name: AnswerName, author: string | null, hash: string): string =>
    [author, hash, twinKey(name)].join('\t')
  const recorded = new Set(allowed.map(({ answer, by, labels }) => keyOf(answer!, by, labels)))
  const present = new Set<string>()
  for (const row of rows.filter(isFromApp)) {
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
  const byLabels = new Map<string, typeof made>()
  const file = (one: (typeof made)[number]): number =>
    ensure(byLabels, `${one.answer!.question} ${one.labels}`, () => []).push(one)
  for (const event of events) {
    if (event.type === 'reviewed' || event.type === 'resolved') {
      // Version 0.1.0 could record a resolution with no labels, which changed none.
      const counts = event.type === 'resolved' ? event.labels !== labelsHash({}) : event.counted
      if (event.type === type && event.answer && counts) file(made[made.push({ ...event }) - 1]!)
    } else if (event.type === 'set_aside' && type === 'reviewed') {
      for (const one of made) one.isVoid ||= one.by === event.member
    } else if (event.type === 'reopened') {
      const changes = Object.entries(event[type === 'reviewed' ? 'reviews' : 'resolutions'])
      const found = changes.map(([key, left]) => ({ key, left, some: byLabels.get(key) ?? [] }))
      for (const { key } of found) byLabels.delete(key)
      for (const { left, some } of found)
        for (const one of some) {
          if (!event.answer || answerKey(event.answer) === answerKey(one.answer!))
            Object.assign(one, left === null ? { isVoid: true } : { labels: left })
          file(one)
        }
    }
  }
  return made
}

function latestReviews(events: StudyEvent[]): Submission[] {
  const reviewed = submissionsOf(events, 'reviewed')
  return [...indexBy(reviewed, ({ answer, by }) => `${answerKey(answer!)}\t${by}`).values()].filter(stands)
}

/** A pair is checked as an answer is, under a name that has its systems in the order shown. */
function preferenceFaults({ preferences = [] }: Study, events: StudyEvent[], twinKey: TwinKey): Generator<string> {
  const keys = new Map<string, string>()
  function named(pair: Pair): AnswerName {
    const name = { system: `“${pair.a}” against “${pair.b}”`, seed: pair.seed, question: pair.question }
    ensure(keys, answerKey(name), () => answersIn(pair).map(twinKey).join())
    return name
  }
  const latest = latestReviews(
    events
      .filter(({ answer, type }) => !answer || type === 'reopened')
      .map((event) => extended(event, { answer: event.pair && named(event.pair) })),
  )
  const rows = preferences
    .filter(isFromApp)
    .map((row) => ({ ...named(row), authors: [row.reviewer], labels: byCheck(row.labels), via: row.via }))
  return mismatches('preference', (name) => keys.get(answerKey(name))!, rows, latest, latest)
}

const stands = ({ isVoid }: { isVoid?: boolean }): boolean => !isVoid

export const hasHistory = (study: Study, events: StudyEvent[], files: Files): boolean =>
  events.length > 0 &&
  (events.some((event) => isSubmission(event) || event.type === 'sent_back') ||
    [study.reviews, study.adjudications, study.preferences ?? []].some((rows) => rows.some(isFromApp)) ||
    [...files.keys()].some((path) => path.startsWith('source/')))

/** Where the labels made in the app depart from the history. */
export function* submissionFaults({ study, events }: Labelled): Generator<string> {
  if (events.length === 0) return
  const twinKey = twinKeys(study)
  const latest = latestReviews(events)
  yield* preferenceFaults(study, events, twinKey)
  yield* mismatches(
    'review',
    twinKey,
    study.reviews.filter(isFromApp).map((review) => extended(review, { authors: [review.reviewer] })),
    latest,
    latest,
  )

  const resolved = submissionsOf(events, 'resolved')
  const last = [...indexBy(resolved, ({ answer }) => answerKey(answer!)).values()].filter(stands)
  yield* mismatches(
    'resolution',
    twinKey,
    study.adjudications.filter((row) => !sendsBack(row)).map((row) => ({ ...row, authors: row.by })),
    resolved.filter(stands),
    last,
  )
  yield* sendBackFaults(study, events, twinKey)
}

/** Likewise, with the source files. */
export function* historyFaults(study: Study, events: StudyEvent[], files: Files): Generator<string> {
  yield* submissionFaults({ study, events })

  if (events.length === 0) return
  const imported = new Set(eventsOfType(events, 'imported').flatMap((event) => event.files.map((file) => file.sha256)))
  for (const [path, bytes] of files)
    if (path.startsWith('source/') && !imported.has(sha256(bytes))) yield `${path} is not a file that was imported`
}
