import { unique } from '../../domain/collections'
import { bareTurns } from '../../domain/conversation'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { kindsOfFigure } from '../../domain/figures'
import { count, decimal, optionName, percent } from '../../domain/number-text'
import { sum } from '../../domain/numbers'
import { countMasks } from '../../domain/readings'
import type { Report } from '../../domain/report-schema'
import { isFailed, type Answer, type Study } from '../../domain/study'
import type { Scored } from '../scored'
import { groupName, is, list, n, series, span, type Words } from './parts'

const tally = (words: Words, counts: Record<string, number>): object[] =>
  series(
    words,
    Object.entries(counts).flatMap(([code, total]) => (total ? { is: is(code), count: n(total) } : [])),
  )

function channels(rows: { via?: string }[], words: Words): object | false {
  const [page, token] = ['page', 'token'].map((via) => rows.filter((row) => row.via === via).length) as [number, number]
  return rows.length > 0 && { ways: tally(words, { page, token, file: rows.length - page - token }) }
}

/** The raw and the shown text of all that a reviewer reads of an answer. */
function textsOf({ text, shown, turns, shown_turns, instructions, shown_instructions }: Answer): [string, string][] {
  const raw = bareTurns(turns) ?? []
  const texts: [string, string][] = [[text ?? '', shown]]
  for (const [at, turn] of (bareTurns(shown_turns) ?? []).entries()) if (raw[at]) texts.push([raw[at].text, turn.text])
  if (shown_instructions) texts.push([String(instructions ?? ''), shown_instructions])
  return texts
}

function masks({ answers }: Study): object {
  const read = answers.filter((answer) => !isFailed(answer)).map(textsOf)
  const counts = read.map((texts) => sum(texts.map(([raw, shown]) => countMasks(raw, shown)))).filter(Boolean)
  const altered = read.filter((texts) => texts.some(([raw, shown]) => shown.trim() !== raw.trim()))
  return { altered: n(altered.length), names: n(sum(counts)), answers: n(counts.length) }
}

function practice(events: StudyEvent[], passMark: number): object | false {
  const people = unique(eventsOfType(events, 'practised').map(({ by }) => by)).length
  return (
    people > 0 && {
      people: n(people),
      mark: passMark > 0 && percent(passMark),
      waived: n(eventsOfType(events, 'admitted').length),
    }
  )
}

const guessing = ({ blinding }: Report): object | null =>
  blinding && {
    asked: n(blinding.asked),
    guessed: n(blinding.guessed),
    right: percent(blinding.value),
    interval: span(blinding.low, blinding.high),
    chance: percent(blinding.chance),
    above_chance: (blinding.low ?? 0) > blinding.chance,
  }

export function reviewView({ study, report, work }: Scored, events: StudyEvent[], words: Words): object {
  const { reviews, rulings, disputes } = work
  const people = unique(reviews.map(({ reviewer }) => reviewer)).length
  const judges = unique(
    [study.reviews, study.preferences ?? []].flatMap((rows) =>
      rows.flatMap(({ kind, reviewer }) => (kind === 'model' ? reviewer : [])),
    ),
  ).sort()
  const tolerances = study.settings.rubric.checks.flatMap(({ id, values, tolerance }) =>
    values && tolerance ? { name: optionName(id), tolerance } : [],
  )
  const [rated, chosen] = [true, false].map((is) =>
    report.agreement.filter((group) => (group.alpha_ordinal !== undefined) === is),
  )
  const blind = reviews.filter((review) => review.blind).length
  return {
    people: n(people),
    several: people > 1,
    reviews: n(reviews.length),
    blind: n(blind),
    all_blind: blind === reviews.length,
    quota: n(study.settings.review.reviewers),
    copies: n(work.copies),
    judges: list(words, judges),
    judges_stand:
      (kindsOfFigure(report.systems).isPlain && report.systems.some(({ decided }) => decided.judges > 0)) ||
      !!report.preferences?.some(({ decided }) => decided.judges > 0),
    judges_weigh: !!report.estimates?.some(({ systems }) => systems.some(({ unused }) => !unused)),
    has_pairs: !!report.preferences?.length,
    compared: n(work.compared),
    disputed: n(sum(Object.values(disputes))),
    outcomes: tally(words, disputes),
    after_consensus: n(work.afterConsensus),
    reviews_by: channels(reviews, words),
    resolutions_by: channels(rulings, words),
    in_app: reviews.some(({ via }) => via === 'page' || via === 'token'),
    masks: masks(study),
    practice: practice(events, study.settings.review.pass_mark),
    guessing: guessing(report),
    has_tolerances: tolerances.length > 0,
    tolerances: series(words, tolerances),
    has_scale_agreement: rated!.length > 0,
    scale_agreement: rated!.map(({ id, units, percent: share, alpha_ordinal = null, alpha_interval = null }) => ({
      name: groupName(id),
      cells: [decimal(alpha_ordinal), decimal(alpha_interval), percent(share), count(units)],
    })),
    has_agreement: chosen!.length > 0,
    agreement: chosen!.map(({ id, units, disagreements, percent: share, ac1, alpha, fleiss }) => ({
      name: groupName(id),
      cells: [
        count(units),
        count(disagreements),
        percent(share),
        ...[ac1, alpha, fleiss].map((value) => decimal(value)),
      ],
    })),
  }
}
