import { unique } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { kindsOfFigure } from '../../domain/figures'
import { count, decimal, optionName, percent } from '../../domain/number-text'
import { sum } from '../../domain/numbers'
import type { Report } from '../../domain/report-schema'
import type { Scored } from '../scored'
import type { Channels } from '../work'
import { groupName, is, list, n, series, span, type Words } from './parts'

const tally = (words: Words, counts: Record<string, number>): object[] =>
  series(
    words,
    Object.entries(counts).flatMap(([code, many]) => (many ? { is: is(code), count: n(many) } : [])),
  )

const total = (counts: Record<string, number>): number => sum(Object.values(counts))
const channels = (counts: Channels, words: Words): object | false => total(counts) > 0 && { ways: tally(words, counts) }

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

export function reviewView({ settings, report, work }: Scored, events: StudyEvent[], words: Words): object {
  const { reviews, blind, rulings, disputes, masks } = work
  const people = work.reviewers.size
  const tolerances = settings.rubric.checks.flatMap(({ id, values, tolerance }) =>
    values && tolerance ? { name: optionName(id), tolerance } : [],
  )
  const [rated, chosen] = [true, false].map((is) =>
    report.agreement.filter((group) => (group.alpha_ordinal !== undefined) === is),
  )
  return {
    people: n(people),
    several: people > 1,
    reviews: n(total(reviews)),
    blind: n(blind),
    all_blind: blind === total(reviews),
    quota: n(settings.review.reviewers),
    copies: n(work.copies),
    judges: list(words, [...work.judges].sort()),
    judges_stand:
      (kindsOfFigure(report.systems).isPlain && report.systems.some(({ decided }) => decided.judges > 0)) ||
      !!report.preferences?.some(({ decided }) => decided.judges > 0),
    judges_weigh: !!report.estimates?.some(({ systems }) => systems.some(({ unused }) => !unused)),
    has_pairs: !!report.preferences?.length,
    compared: n(work.compared),
    disputed: n(total(disputes)),
    outcomes: tally(words, disputes),
    after_consensus: n(work.afterConsensus),
    reviews_by: channels(reviews, words),
    resolutions_by: channels(rulings, words),
    in_app: reviews.page + reviews.token > 0,
    masks: { altered: n(masks.altered), names: n(masks.names), answers: n(masks.answers) },
    practice: practice(events, settings.review.pass_mark),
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
