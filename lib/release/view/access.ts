import { ensure, groupBy, unique } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { sum } from '../../domain/numbers'
import { answersIn } from '../../domain/preferences/sides'
import { answerKey, pairKey } from '../../domain/study'
import { bringsLabels, firstTakenOut, givesLabels } from '../later-labels'
import type { Scored } from '../scored'
import { mixingView } from './mixing'
import { day, list, minute, n, series, type Words } from './parts'

function commandLine(laterLabels: number, events: StudyEvent[]): object | false {
  const from = firstTakenOut(events)
  if (from < 0) return false
  return {
    date: minute(events[from]!.date),
    labels: n(laterLabels),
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
export function accessView({ work, laterLabels }: Scored, events: StudyEvent[], words: Words): object | null {
  if (events.length === 0) return null
  const labellers = new Set([...work.reviewers, ...work.resolvers, ...events.filter(givesLabels).map(({ by }) => by)])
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
    command_line: commandLine(laterLabels, events),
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
