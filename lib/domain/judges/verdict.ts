import { type PairAudit, type PreferenceReport } from '../preferences/report-schema'
import { groupsOf, rangeOf } from '../checks'
import { ratio, sum, wilson, zeros } from '../numbers'
import { OPEN, type BareCheck, type JudgeCalls } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { Agreement } from '../report-schema'
import { forEachTrial, isJudged } from './trials'

/** How much worse than the reviewers a judge may be, as a share of checks or of a scale's range. */
export const MARGIN = 0.05
/** Fewer answers, or fewer of a label, than these show nothing. */
const [FEW_ANSWERS, FEW_LABELS] = [30, 5]

export type Finding =
  | { code: 'matches' | 'worse' | 'few' | 'close' | 'lopsided' | 'constant' | 'biased' | 'missed_critical' }
  | { code: 'misses'; option: string; found: number; of: number }

/** Whether a judge can stand in for the reviewers on one group of checks. */
export interface Verdict {
  group: string
  answer: 'yes' | 'no' | 'unknown'
  finding: Finding
  checks: number
  /** The share of checks that it got wrong, or its mean distance from people as a share of a scale's range. */
  error: number
  /** The same between two reviewers. Null where no check has two. */
  reviewers: number | null
  /** A scale's. */
  range: number | null
  /** Its mean rating less people's. */
  bias: number | null
  /** How often its label was better, and worse, than people's. Null where options have no order. */
  lean: { lenient: number; strict: number } | null
  /** Its most frequent mistake. */
  confuses: { truth: string; label: string; count: number } | null
  refused: number
  /** On pairs: how often it changes its mind when the sides are swapped, and chooses the first. */
  sides?: Pick<PairAudit, 'flip' | 'first_wins'>
}

interface Trials {
  check: BareCheck
  /** A row for each final label, and a column for each of the judge's, then one for none. */
  counts: number[][]
  /** Twins count once. */
  answers: Set<number>
}

const ANSWERS = { matches: 'yes', few: 'unknown', close: 'unknown', lopsided: 'unknown' } as const

const answerTo = ({ code }: Finding): Verdict['answer'] => ANSWERS[code as keyof typeof ANSWERS] ?? 'no'

/** Where the interval of an error over this many answers lies against what a judge is allowed. */
function closeness(error: number, answers: number, reviewers: number | null): 'worse' | 'few' | 'matches' | 'close' {
  const [{ low, high }, allowed] = [wilson(error, answers), (reviewers ?? 0) + MARGIN]
  return low > allowed ? 'worse' : answers < FEW_ANSWERS ? 'few' : high <= allowed ? 'matches' : 'close'
}

/** One for each prompt on which people decided pairs that the judge had. */
export const pairVerdicts = (preferences: PreferenceReport[], judge: string): Verdict[] =>
  preferences.flatMap(({ id: group, percent, judges }) => {
    const audit = judges.find(({ id }) => id === judge)
    if (!audit?.pairs) return []
    const [error, reviewers] = [1 - audit.percent!, percent === null ? null : 1 - percent]
    const finding = { code: closeness(error, audit.pairs, reviewers) }
    return {
      ...{ group, answer: answerTo(finding), finding, checks: audit.pairs, error, reviewers, sides: audit },
      ...{ range: null, bias: null, lean: null, confuses: null, refused: 0 },
    }
  })

function verdictOn(group: string, { check, counts, answers }: Trials, agreement?: Agreement): Verdict {
  const { options, verdicts, scale, kind } = check
  const size = options.length
  const range = scale ? rangeOf(scale.values).max - rangeOf(scale.values).min : null
  const gap = (truth: number, own: number): number | null => {
    const [a, b] = [verdicts[truth]!.value, options[own]?.value ?? null]
    return a === null || b === null ? null : b - a
  }
  function distance(truth: number, own: number): number {
    if (!range || own === size) return +(truth !== own)
    const apart = gap(truth, own)
    return apart === null ? +(verdicts[truth]!.value !== options[own]!.value) : Math.abs(apart) / range
  }
  const cells = counts.flatMap((row, truth) => row.map((count, own) => ({ truth, own, count })))
  const over = (of: (truth: number, own: number) => number | boolean): number =>
    sum(cells.map(({ truth, own, count }) => count * Number(of(truth, own))))
  const checks = over(() => 1)
  const error = over(distance) / checks
  const constant = Math.min(...options.map((_, always) => over((truth) => distance(truth, always)))) / checks
  const between = agreement?.confusion.flatMap((row, a) =>
    row.slice(0, a + 1).map((pairs, b) => [pairs * distance(a, b), pairs] as const),
  )
  const reviewers = !agreement
    ? null
    : range
      ? ratio(sum(between!.map(([apart]) => apart)), sum(between!.map(([, pairs]) => pairs)))
      : 1 - agreement.percent
  const bias = range
    ? ratio(
        over((truth, own) => gap(truth, own) ?? 0),
        over((truth, own) => gap(truth, own) !== null),
      )
    : null
  const given = options.map((_, option) => sum(counts[option] ?? []))

  function find(): Finding {
    const code = closeness(error, answers.size, reviewers)
    if (kind === 'safety' && over((truth, own) => truth === size - 1 && (own === 0 || own === size)))
      return { code: 'missed_critical' }
    if (code === 'worse') return { code }
    const missed = range ? -1 : given.findIndex((of, option) => of >= FEW_LABELS && counts[option]![option]! * 2 < of)
    if (missed >= 0)
      return { code: 'misses', option: options[missed]!.id, found: counts[missed]![missed]!, of: given[missed]! }
    if (code === 'few') return { code }
    if (constant * checks < FEW_LABELS) return { code: 'lopsided' }
    if (error >= constant) return { code: 'constant' }
    if (range && Math.abs(bias ?? 0) > MARGIN * range) return { code: 'biased' }
    return { code }
  }

  const finding = find()
  // But for a custom check's, options are listed best first.
  const leans = (sign: number): number =>
    over((truth, own) => own < size && sign * (range ? (gap(truth, own) ?? 0) : truth - own) > 0)
  const [worst] = cells
    .filter(({ truth, own, count }) => count && own < size && truth !== own)
    .sort((a, b) => b.count - a.count)
  return {
    group,
    answer: answerTo(finding),
    finding,
    checks,
    error,
    reviewers,
    range,
    bias,
    lean: kind !== 'custom' || range ? { lenient: leans(1), strict: leans(-1) } : null,
    confuses:
      worst && !range ? { truth: options[worst.truth]!.id, label: options[worst.own]!.id, count: worst.count } : null,
    refused: over((_, own) => own === size),
  }
}

export interface Assessment {
  verdicts: Verdict[]
  /** Of each system's answers, how many the judge was given, and how many of those people decided too. */
  seen: { system: string; answers: number; judged: number; compared: number }[]
}

/** `twins` has the same number for answers that are twins, and `agreement` is over the same view. */
export function assess(view: View, judge: JudgeCalls, twins: Int32Array, agreement: Agreement[]): Assessment {
  const { table, labels } = view
  const groups: Trials[] = []
  const isCompared = new Uint8Array(table.answers.count)
  forEachTrial(view, judge.plain, (at, row) => {
    const check = table.checks[table.outcomes.check[at]!]!
    const { counts, answers } = (groups[check.group] ??= { check, counts: [], answers: new Set() })
    const own = judge.plain.labels[at]!
    ;(counts[labels[at]!] ??= zeros(check.options.length + 1))[own === OPEN ? check.options.length : own]!++
    answers.add(twins[row]!)
    isCompared[row] = 1
  })
  const ids = groupsOf(table.settings.rubric)
  return {
    verdicts: groups.flatMap((trials, at) =>
      verdictOn(
        ids[at]!,
        trials,
        agreement.find(({ id }) => id === ids[at]),
      ),
    ),
    seen: table.systems.map(({ id, all: { rows } }) => ({
      system: id,
      answers: rows.length,
      judged: rows.filter((row) => isJudged(table, judge, row)).length,
      compared: rows.filter((row) => isCompared[row]).length,
    })),
  }
}
