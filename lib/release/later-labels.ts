// The labels that owners gave or changed after the command line had taken human labels out.
import type { StudyEvent } from '../domain/events'
import { answersIn } from '../domain/preferences/sides'
import type { Pair } from '../domain/study'
import { twinKeys, type Labelled } from './history'

export const givesLabels = ({ type }: StudyEvent): boolean =>
  type === 'reviewed' || type === 'resolved' || type === 'proposed'
export const bringsLabels = (event: StudyEvent): boolean =>
  event.type === 'imported' && event.files.some((file) => file.names_people)

/** Where the command line first took human labels out, or -1. */
export function firstTakenOut(events: StudyEvent[]): number {
  const firstLabel = events.findIndex((event) => givesLabels(event) || bringsLabels(event))
  return events.findIndex((event, at) =>
    event.type === 'backed_up'
      ? firstLabel >= 0 && firstLabel < at
      : (event.type === 'exported' || event.type === 'release_downloaded') &&
        event.via === 'command' &&
        event.human_labels !== false,
  )
}

export function laterSubmissions(events: StudyEvent[]): Set<StudyEvent> {
  const from = firstTakenOut(events)
  const [owners, later] = [new Set<string | null>(), new Set<StudyEvent>()]
  if (from < 0) return later
  events.forEach((event, at) => {
    if (event.type === 'joined' || event.type === 'roles_changed' || event.type === 'removed') {
      if (event.type !== 'removed' && event.roles.includes('owner')) owners.add(event.member)
      // Someone who gives the role up later has still had it while the copy was about.
      else if (at < from) owners.delete(event.member)
    } else if (at > from && givesLabels(event) && owners.has(event.by)) later.add(event)
  })
  return later
}

/** The history has hashes, not labels, so every label in a review or resolution that was sent again is counted. */
export function countLaterLabels({ study, events }: Labelled, later: Set<StudyEvent>): number {
  const own = events.filter((event) => later.has(event) && (event.pair ?? event.answer))
  if (own.length === 0) return 0
  const twinKey = twinKeys(study)
  const pairKeyOf = (pair: Pair): string => answersIn(pair).map(twinKey).join()
  const touched = new Set(
    own.map(({ type, by, answer, pair }) =>
      [type === 'reviewed', by, pair ? pairKeyOf(pair) : twinKey(answer!)].join('\t'),
    ),
  )
  const rows = [
    ...study.reviews.map((row) => ({ row, item: twinKey(row), by: [row.reviewer], isReview: true })),
    ...(study.preferences ?? []).map((row) => ({ row, item: pairKeyOf(row), by: [row.reviewer], isReview: true })),
    ...study.adjudications.map((row) => ({ row, item: twinKey(row), by: row.by, isReview: false })),
  ]
  const labels = new Set<string>()
  for (const { row, item, by, isReview } of rows)
    for (const key of by.map((author) => [isReview, author, item].join('\t')).filter((one) => touched.has(one)))
      for (const [check, label] of Object.entries(row.labels ?? {})) if (label !== null) labels.add(`${key}\t${check}`)
  return labels.size
}
