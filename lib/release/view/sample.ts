import { eventsOfType, type StudyEvent } from '../../domain/events'
import { figureOf } from '../../domain/figures'
import { notationOf } from '../../domain/notation'
import { levelText, roughly } from '../../domain/number-text'
import type { Report } from '../../domain/report-schema'
import type { Scored } from '../scored'
import { is, n, nameOf, span, type Words } from './parts'
import { along, figuresIn } from './results'

/** The first figure that is an estimate, unless no judge labelled anything. */
function figureView(report: Report, words: Words): object | null {
  const [shown] = figuresIn(report, words).flatMap((id) => report.estimates!.filter((one) => one.id === id))
  if (!shown || shown.systems.every(({ unused }) => unused === 'none')) return null
  const notation = notationOf(report, shown.id)
  const at = (...values: number[]): string[] =>
    values.map((value) => along((value - notation.min) / (notation.max - notation.min)))
  const rows = report.systems.flatMap((system) => {
    const correction = shown.systems.find(({ id }) => id === system.id)
    if (!correction) return []
    const [{ id, judges, people, saved, unused }, { value, low, high }] = [correction, figureOf(system, shown.id)]
    return {
      id,
      value: notation.value(value),
      interval: span(low, high, notation),
      at: at(low ?? value!, value!, high ?? value!),
      people: notation.value(people),
      judges: notation.value(judges),
      by_judges: judges !== null && { id, value: notation.value(judges), at: at(judges, judges, judges) },
      saved: n(roughly(saved)),
      unused: unused ? is(unused) : null,
    }
  })
  return { name: nameOf(words, shown.id), rows }
}

export function sampleView({ settings, report }: Scored, events: StudyEvent[], words: Words): object | null {
  if (!settings.review.sample) return null
  const { seed, share, grown = 0 } = settings.review.sample
  const since = events.slice(events.findIndex(({ type }) => type === 'sampled'))
  const isDrawn = eventsOfType(events, 'sampled').length > 0
  const exported = since.findIndex(({ type, via }) => type === 'exported' && via === 'command')
  return {
    questions: n(report.sampled_questions!),
    of: n(report.questions),
    clusters: report.clusters < report.questions && { count: n(report.sample!.clusters), of: n(report.clusters) },
    seed,
    share: String(share),
    origin: is(isDrawn ? 'server' : events.length > 0 ? 'folder' : 'unknown'),
    known_early: isDrawn && exported >= 0 && since.slice(exported).some(({ type }) => type === 'imported'),
    grown: n(grown),
    level: levelText(grown),
    figure: figureView(report, words),
  }
}
