import { ensure, groupBy, unique } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { sum } from '../../domain/numbers'
import { answersIn } from '../../domain/preferences/sides'
import { answerKey, pairKey, type Pair, type Study } from '../../domain/study'
import { twinKeys } from '../history'
import type { Scored } from '../scored'
import { mixingView } from './mixing'
import { day, list, minute, n, series, type Words } from './parts'

const givesLabels = ({ type }: StudyEvent): boolean => type === 'reviewed' || type === 'resolved' || type === 'proposed'
const bringsLabels = (event: StudyEvent): boolean =>
  event.type === 'imported' && event.files.some((file) => file.names_people)

/** Where the command line first took human labels out, or -1. */
function firstTakenOut(events: StudyEvent[]): number {
  const firstLabel = events.findIndex((event) => givesLabels(event) || bringsLabels(event))
  return events.findIndex((event, at) =>
    event.type === 'backed_up'
      ? firstLabel >= 0 && firstLabel < at
      : (event.type === 'exported' || event.type === 'release_downloaded') &&
        event.via === 'command' &&
        event.human_labels !== false,
  )
}

/** The history has hashes, not labels, so every label in a review or resolution that was sent again is counted. */
function commandLine(study: Study, events: StudyEvent[]): object | false {
  const from = firstTakenOut(events)
  if (from < 0) return false
  const twinKey = twinKeys(study)
  const itemKey = ({ answer, pair }: StudyEvent): string | undefined =>
    pair ? pairKeyOf(pair) : answer && twinKey(answer)
  const pairKeyOf = (pair: Pair): string => answersIn(pair).map(twinKey).join()
  const owners = new Set<string | null>()
  const touched = new Set<string>()
  events.forEach((event, at) => {
    if (event.type === 'joined' || event.type === 'roles_changed' || event.type === 'removed') {
      if (event.type !== 'removed' && event.roles.includes('owner')) owners.add(event.member)
      // Someone who gives the role up later has still had it while the copy was about.
      else if (at < from) owners.delete(event.member)
    } else if (at > from && givesLabels(event) && itemKey(event) && owners.has(event.by))
      touched.add([event.type === 'reviewed', event.by, itemKey(event)].join('\t'))
  })
  const labels = new Set<string>()
  const rows = !touched.size
    ? []
    : [
        ...study.reviews.map((row) => ({ row, item: twinKey(row), by: [row.reviewer], isReview: true })),
        ...(study.preferences ?? []).map((row) => ({ row, item: pairKeyOf(row), by: [row.reviewer], isReview: true })),
        ...study.adjudications.map((row) => ({ row, item: twinKey(row), by: row.by, isReview: false })),
      ]
  for (const { row, item, by, isReview } of rows)
    for (const key of by.map((author) => [isReview, author, item].join('\t')).filter((one) => touched.has(one)))
      for (const [check, label] of Object.entries(row.labels ?? {})) if (label !== null) labels.add(`${key}\t${check}`)
  return {
    date: minute(events[from]!.date),
    labels: n(labels.size),
    imported_later: events.slice(from).some(bringsLabels),
  }
}

/** Whoever has read one of a pair's answers before an import can tell that the other came with it. */
function recognisable(events: StudyEvent[]): object | false {
  const readAt = new Map<string, number>()
  const told = new Map<string, string>()
  let imported = -1
  if (!events.some(({ pair }) => pair)) return false
  events.forEach((event, at) => {
    if (event.type === 'imported' && event.answers > 0) imported = at
    if (event.type !== 'reviewed' || event.version > 1) return
    const names = event.pair ? answersIn(event.pair) : event.answer ? [event.answer] : []
    const firsts = names.map((name) => ensure(readAt, `${event.by}\t${answerKey(name)}`, () => at))
    if (event.pair && firsts.some((first) => first < imported))
      told.set(`${event.by}\t${pairKey(event.pair)}`, events[imported]!.date)
  })
  const [date] = told.values()
  return !!date && { date: day(date), preferences: n(told.size) }
}

/** A person's unblindings of one day are told as one, from the first. */
const unblindings = (events: Extract<StudyEvent, { type: 'unblinded' }>[], words: Words): object | false =>
  events.length > 0 && {
    people: series(
      words,
      Array.from(groupBy(events, ({ by, date }) => `${by} ${day(date)}`).values(), (own) => ({
        who: own[0]!.by,
        date: minute(own[0]!.date),
        answers: n(sum(own.map(({ answers }) => answers))),
      })),
    ),
  }

/** Who could have seen what, by the history. Null for a folder that has none. */
export function accessView({ study, work }: Scored, events: StudyEvent[], words: Words): object | null {
  if (events.length === 0) return null
  const labellers = new Set([
    ...work.reviews.map(({ reviewer }) => reviewer),
    ...work.rulings.flatMap(({ by }) => by),
    ...events.filter(givesLabels).map(({ by }) => by),
  ])
  const labellersIn = (some: StudyEvent[]): string =>
    list(words, unique(some.flatMap(({ by }) => (by && labellers.has(by) ? by : []))).sort(), Infinity)
  const imports = eventsOfType(events, 'imported')
  const handled = [...imports, ...eventsOfType(events, 'import_tried')]
  const downloads = [...eventsOfType(events, 'exported'), ...eventsOfType(events, 'release_downloaded')]
  const lastLabel = events.findLast(givesLabels)?.date ?? ''
  const early = [...downloads, ...eventsOfType(events, 'backed_up')].filter(
    (event) => ('review_open' in event && event.review_open) || event.date < lastLabel,
  )
  const unblinded = groupBy(eventsOfType(events, 'unblinded'), ({ by_way_of }) => by_way_of === 'practice')
  // In 0.1.0 a look at the results moved nobody, and freezing showed them too.
  const views = eventsOfType(events, 'results_viewed')
  const looks = groupBy([...views, ...eventsOfType(events, 'frozen').filter(({ format }) => !format)], ({ by }) => by)
  const informed = eventsOfType(events, 'reviewed').filter(
    ({ version, by, date }) => version > 1 && looks.get(by)?.some((look) => look.date < date),
  )
  const checksIn = (type: 'sent_back' | 'send_back_cancelled'): object =>
    n(sum(eventsOfType(events, type).map(({ checks }) => checks.length)))
  const [protocol] = eventsOfType(events, 'protocol_fixed')
  return {
    earlier_history: imports.some((event) => event.carries_history),
    protocol: protocol && { date: day(protocol.date), hash: protocol.protocol },
    finished: labellersIn([...eventsOfType(events, 'finished'), ...eventsOfType(events, 'agreement_opened')]),
    unblinded: unblindings(unblinded.get(false) ?? [], words),
    barred: unblindings(unblinded.get(true) ?? [], words),
    command_line: commandLine(study, events),
    handlers: labellersIn([...handled, ...downloads]),
    used_commands: [...handled, ...downloads].some(({ via }) => via === 'command'),
    early: n(early.length),
    viewers: labellersIn(views),
    informed: n(informed.length),
    sent_back: checksIn('sent_back'),
    cancelled: checksIn('send_back_cancelled'),
    ...mixingView(events),
    recognisable: recognisable(events),
    resets: list(words, unique(eventsOfType(events, 'password_reset').map(({ member }) => member)), Infinity),
  }
}
