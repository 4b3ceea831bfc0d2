import { raw } from 'sql-template-tag'
import { ensure, groupBy, indexBy } from '../../domain/collections'
import type { StudyEvent } from '../../domain/events'
import { turned } from '../../domain/preferences/sides'
import { nameOf } from '../../domain/study'
import { withoutHumanLabels } from '../../folder/without-human-labels'
import type { Chronicle } from '../../folder/write'
import { pagesOf, sql } from '../db/database'
import type { Event } from '../db/generated/client'
import type { Moment } from '../store/load-as-of'
import type { StoredStudy } from '../store/stored-study'

/** Rows of these tables are only ever added. */
export const rowsAsOf = <Row extends { id: number }>(
  { tx, study, asOf }: Moment,
  table: 'Event' | 'Amendment' | 'Retired',
): AsyncGenerator<Row[]> =>
  pagesOf<Row>(tx, sql`SELECT * FROM ${raw(`"${table}"`)} t WHERE "studyId" = ${study.id} AND id <= ${asOf[table]}`)

export interface StoredHistory extends Chronicle {
  /** Names the answer or the pair in each of the part's events. Gives those, among the events that are about none. */
  eventsOf: (part: StoredStudy) => StudyEvent[]
}

type Reopened = Extract<StudyEvent, { type: 'reopened' }>
const LOGS = ['reviews', 'resolutions'] as const

/** An amendment's event lists labels of many questions. This gives each part the events with only its own, and the last in any case. */
function reopenedByQuestion(events: StudyEvent[], places: number[]): (questions: string[]) => Map<number, StudyEvent> {
  const entries = new Map<string, [at: number, log: (typeof LOGS)[number], key: string][]>()
  for (const at of places)
    for (const log of LOGS)
      for (const key in (events[at] as Reopened)[log])
        ensure(entries, key.slice(0, key.lastIndexOf(' ')), () => []).push([at, log, key])
  return (questions) => {
    const own = new Map<number, Reopened>()
    const copyOf = (at: number): Reopened =>
      ensure(own, at, () => ({ ...(events[at] as Reopened), reviews: {}, resolutions: {} }))
    places.slice(-1).forEach(copyOf)
    for (const [at, log, key] of questions.flatMap((id) => entries.get(id) ?? []))
      copyOf(at)[log][key] = (events[at] as Reopened)[log][key]!
    return own
  }
}

export async function loadHistory(moment: Moment, hasHumanLabels: boolean): Promise<StoredHistory> {
  const { events, amendments }: Chronicle = { events: [], amendments: [] }
  const places = new Map<number | null, number[]>()
  for await (const page of rowsAsOf<Event>(moment, 'Event'))
    for (const { createdAt, type, by, via, twinSetId, data } of hasHumanLabels
      ? page
      : page.filter(withoutHumanLabels.hasEvent)) {
      const event = { date: createdAt.toISOString(), type, by, via, answer: undefined, pair: undefined }
      ensure(places, twinSetId, () => []).push(events.push(Object.assign(event, JSON.parse(data))) - 1)
    }
  for await (const page of rowsAsOf<{ id: number; row: string }>(moment, 'Amendment'))
    for (const { row } of page) amendments.push(JSON.parse(row))

  const general = groupBy(places.get(null) ?? [], (at) => events[at]!.type === 'reopened')
  const reopenedIn = reopenedByQuestion(events, general.get(true) ?? [])

  function eventsOf({ questions, sets, answers, pairs, members }: StoredStudy): StudyEvent[] {
    const answerIn = indexBy(answers.toReversed(), ({ set }) => set)
    const pairIn = indexBy(pairs.toReversed(), ({ set }) => set)
    const own = sets.flatMap((set) => {
      const [answer, pair] = [answerIn.get(set), pairIn.get(set)]
      const name = answer && nameOf(answer.raw)
      for (const at of places.get(set.id) ?? []) {
        const event = events[at]!
        const review = pair && set.reviews.find(({ memberId }) => members.get(memberId)!.pseudonym === event.by)
        event.answer ??= name
        event.pair ??= review && turned(pair.pair, !!review.body.swapped)
      }
      return places.get(set.id) ?? []
    })
    const reopened = reopenedIn(questions.map(({ question }) => question.id))
    const all = Int32Array.from(own.concat(general.get(false) ?? [], [...reopened.keys()])).sort()
    return Array.from(all, (at) => reopened.get(at) ?? events[at]!)
  }
  return { events, amendments, eventsOf }
}
