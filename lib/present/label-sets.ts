import { groupOf, type Check } from '../domain/checks'
import { groupBy } from '../domain/collections'
import { agree, deciderFor, judgeLabel, votesOn, type DecidedAnswer, type Decision } from '../domain/final-labels'
import { mean } from '../domain/numbers'
import { quotesOf } from '../domain/quotes'
import { isSampled } from '../domain/sample'
import { answerKey, byName, clusterOf, type Adjudication, type Study } from '../domain/study'
import { promptFor } from './checks'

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
  /** Adds the question's text and the answer's. */
  texts?: boolean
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

const OUTCOME = ['label', 'decided_by', 'resolved_by', 'reason', 'value']

const about = ({ answer }: DecidedAnswer, { id, kind, prompt, fact, citation }: Check): Cell[] => [
  answer.system,
  answer.seed,
  answer.question,
  id,
  kind,
  citation?.claim ?? promptFor({ kind, prompt }),
  fact?.weight ?? null,
  fact?.critical ?? null,
  fact?.required ?? null,
  citation?.source ?? null,
]

/** What a scale's labels are worth: their mean, as the scorer takes it. */
const valueOf = ({ scale, options }: Check, labels: (string | null | undefined)[]): Cell =>
  scale ? mean(labels.flatMap((label) => scale.values[options.indexOf(label!)] ?? [])) : null

function howDecided({ humans }: DecidedAnswer, { by, ruling, check }: Decision<Adjudication>): string {
  if (ruling) return humans.some(({ reviewer }) => ruling.by.includes(reviewer)) ? 'consensus' : 'adjudication'
  return by !== 'humans' ? by : agree(check, votesOn(check, humans)) ? 'agreement' : 'majority'
}

export const isCheckNamed = (check: Pick<Check, 'id' | 'kind'>, name: string): boolean =>
  [check.id, check.kind, groupOf(check)].includes(name)

/** Of all the study's answers. One is decided when its rows are asked for, so that the decisions are never all held. */
export function labelSet(
  study: Study,
  set: LabelSet,
  filter: Pick<LabelFilter, 'check' | 'texts'>,
  decide = deciderFor(study),
): Tidy {
  const reviews = groupBy(set === 'reviews' ? study.reviews : [], answerKey)
  const outcome = (answer: DecidedAnswer, decision: Decision<Adjudication>): Cell[] => [
    decision.label,
    howDecided(answer, decision),
    decision.ruling?.by.join(' ') ?? null,
    decision.ruling?.reason ?? null,
    valueOf(decision.check, decision.among ?? [decision.label]),
  ]
  const SETS: Record<
    LabelSet,
    { columns: string[]; rowsOf: (answer: DecidedAnswer, decision: Decision<Adjudication>) => Cell[][] }
  > = {
    final: {
      columns: OUTCOME,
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
        'value',
        'active_ms',
      ],
      rowsOf: (answer, { check }) =>
        (check.automatic ? [] : (reviews.get(answerKey(answer.answer)) ?? [])).map((review) => {
          const { reviewer, kind, variant = null, blind = false, copied = false, note = null } = review
          const label = judgeLabel(review, check) ?? null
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
            label,
            blind,
            copied,
            counts,
            remark?.note ?? null,
            quotes.map(({ text }) => text).join('\n') || null,
            note,
            quotes.length ? JSON.stringify(quotes.map(({ start, end }) => [start, end])) : null,
            valueOf(check, [label]),
            review.active_ms ?? null,
          ]
        }),
    },
    disputes: {
      columns: ['reviewers', 'votes', ...OUTCOME],
      rowsOf(answer, decision) {
        const votes = decision.check.automatic ? [] : votesOn(decision.check, answer.humans)
        return !agree(decision.check, votes) || decision.ruling
          ? [[answer.humans.map(({ reviewer }) => reviewer).join(' '), votes.join(' '), ...outcome(answer, decision)]]
          : []
      },
    },
  }
  const { sample } = study.settings.review
  const context = ({ question, answer }: DecidedAnswer): Cell[] => [
    ...(sample ? [isSampled(study.settings.review, clusterOf(question))] : []),
    question.tags.join(', ') || null,
    ...(filter.texts ? [question.question, answer.shown] : []),
  ]
  function* rows(): Generator<Cell[]> {
    for (const chosen of study.answers.toSorted(byName)) {
      const answer = decide(chosen)
      const last = context(answer)
      for (const decision of answer.decisions) {
        const { check } = decision
        if (filter.check && !isCheckNamed(check, filter.check)) continue
        for (const row of SETS[set].rowsOf(answer, decision)) yield about(answer, check).concat(row, last)
      }
    }
  }
  return {
    columns: [
      ...ABOUT,
      ...SETS[set].columns,
      ...(sample ? ['in_sample'] : []),
      'tags',
      ...(filter.texts ? ['question_text', 'answer_text'] : []),
    ],
    rows: rows(),
  }
}
