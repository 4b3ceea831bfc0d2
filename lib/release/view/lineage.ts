import { indexBy, unique } from '../../domain/collections'
import { eventsOfType } from '../../domain/events'
import { figureOf, scaleOf } from '../../domain/figures'
import { notationOf } from '../../domain/notation'
import { count, measurement, MISSING, percent, rankText } from '../../domain/number-text'
import type { Report, SystemReport } from '../../domain/report-schema'
import type { Chronicle } from '../../folder/write'
import type { ChangedLabel } from '../changed-labels'
import type { Heading } from '../manifest'
import { day, is, list, n, nameOf, withStop, type Words } from './parts'
import { figuresIn, recordedIn } from './results'

const MOST_LABELS = 50

/** What a release carries of the one before it. */
export interface Lineage {
  superseded?: Report
  labels: ChangedLabel[]
}

/** Everything a reader of the results table would see move between two reports. */
export function movesView(before: Report, after: Report, words: Words): object[] {
  const rows: object[] = []
  const note = (system: string, what: string, was: unknown, now: unknown, more: object = {}): void => {
    if (was !== now) rows.push({ system, is: is(what), name: '', points: '', before: was, after: now, ...more })
  }
  note('', 'status', before.status, after.status)
  note('', 'rank_by', nameOf(words, before.rank_by), nameOf(words, after.rank_by))
  note('', 'questions', count(before.questions), count(after.questions))
  for (const { id, passed } of after.gates)
    note(
      '',
      'gate',
      before.gates.some((gate) => gate.id === id && gate.passed),
      passed,
      { name: words.gates[id] },
    )

  const [old, current] = [before, after].map(({ systems }) => indexBy(systems, ({ id }) => id))
  const figures = unique([after, before].flatMap((report) => figuresIn(report, words)))
  const measures = unique([after, before].flatMap((report) => recordedIn(report, words.measures)))
  for (const id of unique([...current!.keys(), ...old!.keys()])) {
    const [was, now] = [old!.get(id), current!.get(id)]
    note(id, 'present', !!was, !!now)
    if (!was || !now) continue
    const compare = (what: string, text: (system: SystemReport) => string, name?: string): void =>
      note(id, what, text(was), text(now), { name })
    const outOf = (part: number | null, { answers }: SystemReport): string =>
      part === null ? MISSING : `${count(part)} ${words.of} ${count(answers)}`
    compare('rank', ({ rank }) => rankText(rank))
    compare('seeds', ({ seeds }) => list(words, seeds, 20))
    for (const figure of figures) {
      // An older report lacks a newer figure.
      const [from = null, to = null] = [was, now].map((system) => figureOf(system, figure)?.value)
      const notation = notationOf(scaleOf(after, figure) ? after : before, figure)
      note(id, 'figure', notation.value(from), notation.value(to), {
        name: nameOf(words, figure),
        points: from !== null && to !== null && notation.difference(to - from),
      })
    }
    compare('critical', (system) => outOf(system.critical_failures, system))
    compare('failed', (system) => outOf(system.failed, system))
    for (const check of unique([...was.custom, ...now.custom].map((custom) => custom.id))) {
      const sharesOf = ({ custom }: SystemReport): Record<string, number> =>
        custom.find((one) => one.id === check)?.shares ?? {}
      for (const option of Object.keys({ ...sharesOf(was), ...sharesOf(now) }))
        compare('share', (system) => percent(sharesOf(system)[option] ?? null), `${check}: ${option}`)
    }
    for (const measure of measures)
      compare('measure', ({ telemetry }) => measurement(measure, telemetry[measure]), words.measures[measure])
  }
  return rows
}

export function lineageView(
  head: Heading,
  report: Report,
  history: Chronicle,
  { superseded, labels }: Lineage,
  words: Words,
): object {
  const { supersedes, follows, note } = head
  const previous = supersedes ?? follows
  const withdrawals = eventsOfType(history.events, 'release_withdrawn')
  // Those that were sent back come first, and are never cut.
  const sentBack = labels.filter(({ reason }) => reason)
  const shown = [...sentBack, ...labels.filter(({ reason }) => !reason).slice(0, MOST_LABELS)]
  return {
    note: note && withStop(note),
    previous: previous && { release: previous.release, digest: previous.digest },
    supersedes: supersedes &&
      superseded && {
        release: supersedes.release,
        reason: withStop(supersedes.reason),
        demotes:
          superseded.status === 'official' &&
          report.status !== 'official' &&
          !withdrawals.some(({ release }) => release === supersedes.release),
        moves: movesView(superseded, report, words),
      },
    changed: n(labels.length),
    more_labels: shown.length < labels.length,
    labels: shown.map((label) => ({ reason: '', against: '', ...label })),
    has_changed_pairs: shown.some(({ against }) => against),
    withdrawn: withdrawals.map(({ release, date, reason }) => ({ release, date: day(date), reason: withStop(reason) })),
    amendments: history.amendments.map(({ date, change, reason, seen_results }) => ({
      date: day(date),
      change,
      reason,
      seen: is(String(seen_results ?? 'unknown')),
    })),
  }
}
