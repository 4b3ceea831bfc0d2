import { groupOf, type Check } from '../domain/checks'
import { groupBy } from '../domain/collections'
import { isSplit, judgeLabel, votesOn, type DecidedAnswer, type Decision } from '../domain/final-labels'
import { quotesOf } from '../domain/quotes'
import type { Analysis } from '../domain/report'
import type { Results } from '../domain/report-schema'
import { isSampled } from '../domain/sample'
import { answerKey, byName, clusterOf, type Adjudication } from '../domain/study'
import { figureOf, figuresOf, measuresOf } from './results-table'

export const LABEL_SETS = ['final', 'reviews', 'disputes'] as const
export type LabelSet = (typeof LABEL_SETS)[number]

export type Cell = string | number | boolean | null

/** Tidy: one check of one answer in each row, and one value in each cell. */
export interface Tidy {
  columns: string[]
  rows: Iterable<Cell[]>
}

export interface LabelFilter {
  system?: string
  tag?: string
  /** A check's id, or a group such as `facts`. */
  check?: string
}

const ABOUT = [
  'system',
  'seed',
  'question',
  'check',
  'check_kind',
  'prompt',
  'weight',
  'critical',
  'required',
  'source',
]

const about = ({ answer }: DecidedAnswer, { id, kind, prompt, fact, citation }: Check): Cell[] => [
  ...[answer.system, answer.seed, answer.question, id, kind, citation?.claim ?? prompt],
  ...[fact?.weight, fact?.critical, fact?.required, citation?.source].map((cell) => cell ?? null),
]

function howDecided({ humans }: DecidedAnswer, { by, ruling, check }: Decision<Adjudication>): string {
  if (ruling) return humans.some(({ reviewer }) => ruling.by.includes(reviewer)) ? 'consensus' : 'adjudication'
  return by !== 'humans' ? by : isSplit(votesOn(check, humans)) ? 'majority' : 'agreement'
}

export const isChosenAnswer = (
  { answer, question }: Pick<DecidedAnswer, 'answer' | 'question'>,
  { system, tag }: LabelFilter,
): boolean => (!system || answer.system === system) && (!tag || question.tags.includes(tag))

export const isCheckNamed = (check: Check, name: string): boolean =>
  [check.id, check.kind, groupOf(check)].includes(name)

export function labelSet(
  { study, decided }: Pick<Analysis, 'study' | 'decided'>,
  set: LabelSet,
  filter: LabelFilter,
): Tidy {
  const reviews = groupBy(set === 'reviews' ? study.reviews : [], answerKey)
  const outcome = (answer: DecidedAnswer, decision: Decision<Adjudication>): Cell[] => [
    decision.label,
    howDecided(answer, decision),
    decision.ruling?.by.join(' ') ?? null,
    decision.ruling?.reason ?? null,
  ]
  const SETS: Record<
    LabelSet,
    { columns: string[]; rowsOf: (answer: DecidedAnswer, decision: Decision<Adjudication>) => Cell[][] }
  > = {
    final: {
      columns: ['label', 'decided_by', 'resolved_by', 'reason'],
      rowsOf: (answer, decision) => [outcome(answer, decision)],
    },
    reviews: {
      columns: [
        'reviewer',
        'kind',
        'variant',
        'label',
        'blind',
        'copied',
        'counts',
        'note',
        'quote',
        'review_note',
        'quote_offsets',
      ],
      rowsOf: (answer, { check }) =>
        (check.automatic ? [] : (reviews.get(answerKey(answer.answer)) ?? [])).map((review) => {
          const { reviewer, kind, variant = null, blind = false, copied = false, note = null } = review
          const remark = review.remarks?.[check.id]
          const quotes = quotesOf(answer.answer.shown, remark)
          const counts =
            kind === 'human'
              ? answer.humans.includes(review)
              : !variant && answer.humans.length < study.settings.review.reviewers
          return [
            reviewer,
            kind,
            variant,
            judgeLabel(review, check) ?? null,
            blind,
            copied,
            counts,
            remark?.note ?? null,
            quotes.map(({ text }) => text).join('\n') || null,
            note,
            quotes.length ? JSON.stringify(quotes.map(({ start, end }) => [start, end])) : null,
          ]
        }),
    },
    disputes: {
      columns: ['reviewers', 'votes', 'label', 'decided_by', 'resolved_by', 'reason'],
      rowsOf(answer, decision) {
        const votes = decision.check.automatic ? [] : votesOn(decision.check, answer.humans)
        return isSplit(votes) || decision.ruling
          ? [[answer.humans.map(({ reviewer }) => reviewer).join(' '), votes.join(' '), ...outcome(answer, decision)]]
          : []
      },
    },
  }
  const { review } = study.settings
  function* rows(): Generator<Cell[]> {
    for (const answer of decided
      .filter((one) => isChosenAnswer(one, filter))
      .sort((a, b) => byName(a.answer, b.answer)))
      for (const decision of answer.decisions) {
        const { check } = decision
        if (filter.check && !isCheckNamed(check, filter.check)) continue
        for (const row of SETS[set].rowsOf(answer, decision))
          yield [
            ...about(answer, check),
            ...row,
            ...(review.sample ? [isSampled(review, clusterOf(answer.question))] : []),
          ]
      }
  }
  return { columns: [...ABOUT, ...SETS[set].columns, ...(review.sample ? ['in_sample'] : [])], rows: rows() }
}

/** The results table with its numbers unrounded, for a program to read. */
export function tidyResults(report: Results): Tidy {
  const [figures, measures] = [figuresOf(report), measuresOf(report)]
  const custom = (report.systems[0]?.custom ?? []).flatMap(({ id }, at) =>
    [...new Set(report.systems.flatMap((system) => Object.keys(system.custom[at]!.shares ?? {})))].map((option) => ({
      id,
      at,
      option,
    })),
  )
  return {
    columns: [
      ...[
        'system',
        'status',
        'rank_best',
        'rank_worst',
        'answers',
        'failed',
        'critical_failures',
        'checks_by_humans',
        'checks_by_judges',
      ],
      ...figures.flatMap((figure) => [figure, `${figure}_low`, `${figure}_high`]),
      ...custom.map(({ id, option }) => `${id}_${option}`),
      ...measures.map(({ id }) => id),
      ...(report.sample ? ['sampled_questions', 'questions'] : []),
    ],
    rows: report.systems.map((system) => [
      ...[
        system.id,
        report.status,
        system.rank?.best ?? null,
        system.rank?.worst ?? null,
        system.answers,
        system.failed,
        system.critical_failures,
      ],
      ...[system.decided.humans, system.decided.judges],
      ...figures.map((figure) => figureOf(system, figure)).flatMap(({ value, low, high }) => [value, low, high]),
      ...custom.map(({ at, option }) => system.custom[at]!.shares?.[option] ?? null),
      ...measures.map(({ id }) => system.telemetry[id]),
      ...(report.sample ? [report.sampled_questions!, report.questions] : []),
    ]),
  }
}
