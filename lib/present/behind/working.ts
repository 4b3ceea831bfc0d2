import type { Contribution, Opening, Total } from '../../domain/behind'
import type { MetricId } from '../../domain/metrics'
import { measurement } from '../../domain/number-text'
import type { Results, Telemetry } from '../../domain/report-schema'
import { MEDIANS } from '../../domain/scoring/telemetry'
import { notationOf } from '../metrics'
import { count, decimal, listOf, optionName, percent, plural } from '../wording'

type Scales = Pick<Results, 'scales'>
type Sum = (total: Total, opening: Opening, report: Scales) => (string | false | 0 | undefined)[]

export const amount = (value: number): string => count(Number(value.toFixed(2)) || 0)
const checksOn = ({ possible, answers }: Total): string =>
  `${plural(possible, 'check')}, on ${plural(answers, 'answer')}`
const POOLED: Record<string, string> = { critical_coverage: 'critical facts', citation_support: 'citations' }
/** Those of a judge's figures to which a check adds 1 or nothing. */
const COUNTED = ['flip', 'both_correct', 'share_over_90']

function estimateSum(
  { earned, possible, value = null, judges }: Total,
  write: (value: number | null) => string,
): string {
  if (!judges)
    return 'These are the sample’s answers, and with no weight on a judge that is the estimate for all questions.'
  const [people, sampled, all] = [earned / possible, judges.sampled, judges.all].map(write)
  return `These are the sample’s answers. The judge gives them ${sampled} and all answers ${all}, so the estimate is ${people} + ${decimal(judges.weight)} × (${all} − ${sampled}): ${write(value)}.`
}

const metricSum: Sum = (total, { metric = '' }, report) => {
  const { answers, open, earned, possible, of, absent, isSample, value = null } = total
  const [decided, write] = [plural(answers - open, 'answer'), notationOf(report, metric as MetricId).value]
  const [working, mean] =
    metric === 'strict_pass' || metric === 'safety'
      ? [`${count(earned)} of ${decided} ${metric === 'safety' ? 'are safe' : 'pass'}`, '']
      : POOLED[metric]
        ? [`${decided} earn ${amount(earned)} of ${amount(possible)} for their ${POOLED[metric]}`, '']
        : [
            `The ${metric.startsWith('custom:') ? 'ratings' : 'shares'} of ${decided} add up to ${amount(earned)}`,
            'a mean of ',
          ]
  return [
    possible && `${working}${value === null ? '' : `: ${mean}${write(earned / possible)}`}.`,
    isSample && value !== null && estimateSum(total, write),
    open && `${plural(open, 'answer is', 'answers are')} not decided, so there is no figure yet.`,
    absent && `${plural(absent, 'answer is', 'answers are')} missing, so there is no figure.`,
    of > answers && `${plural(of - answers, 'other answer has', 'other answers have')} nothing of this kind to score.`,
  ]
}

const versusSum: Sum = ({ versus, of }, opening, report) => {
  const { system, against, outcome, metric } = opening
  if (outcome)
    return [
      `${system} ${outcome} ${count(versus!.questions)} of ${plural(of, 'question')}, each by its answers at every seed.`,
    ]
  const [first, second] = versus!.sides as [Total, Total]
  return [
    `${system}:`,
    ...metricSum(first, opening, report),
    `\n${against}:`,
    ...metricSum(second, opening, report),
    `\nThe difference is ${notationOf(report, metric as MetricId).difference(first.value! - second.value!)} points.`,
  ]
}

const shareSum: Sum = ({ answers, earned, of, isSample }) => {
  const among = `${count(answers)} of ${isSample ? 'the sample’s ' : ''}${plural(of, 'answer')}`
  return earned === answers
    ? [`${among}: ${percent(of ? answers / of : null)}.`]
    : [
        `${among} got this rating. An answer is split among its ratings, so they count as ${amount(earned)}: ${percent(earned / of)}.`,
      ]
}

const measuredSum: Sum = ({ answers, earned, possible, value = null }, { measure }) => {
  const id = measure as keyof Telemetry
  const [over, figure] = [plural(answers, 'answer'), measurement(id, value)]
  if (id === 'cost_per_pass_usd') {
    const passes = value ? Math.round(earned / value) : possible
    const each = `, and ${passes === possible ? '' : 'by the estimate '}${count(passes)} pass: ${figure} for each`
    return [`${over} cost ${measurement(id, earned)}${value === null ? '' : each}.`]
  }
  if (id === 'ttft_p95_ms') return [`Of ${over} that did not fail, the 95th percentile is ${figure}.`]
  return [
    MEDIANS.includes(id) ? `Of ${over} that did not fail, the median is ${figure}.` : `${over} add up to ${figure}.`,
  ]
}

const trialsSum: Sum = (total, { truth, label, sure, measure, group }, { scales }) => {
  const { earned, possible, of } = total
  const isKept = !!(sure ?? measure)
  const same = scales?.some(({ id }) => id === group) ? 'rating as everyone' : 'label as people'
  return [
    `${checksOn(total)}${isKept && of ? `: ${percent(possible / of)} of all ${count(of)}` : ''}.`,
    !truth && !label && possible && `It gave the same ${same} on ${count(earned)}: ${percent(earned / possible)}.`,
    sure && of && `With people deciding the rest, ${percent(1 - (possible - earned) / of)} would be right.`,
  ]
}

const HOW: Record<string, string> = {
  ece: 'Each adds the judge’s confidence, less 1 if it was right, with the sign reversed in a bin where it is too unsure.',
  aurc: 'Each adds the share that is wrong of the checks on which the judge is at least as sure.',
  bias: 'Each adds the judge’s rating less people’s.',
}

const auditedSum: Sum = (total, { measure = '' }) => {
  const { earned, possible } = total
  const mean = measure === 'mean_confidence' ? percent(earned / possible) : decimal(earned / possible, 3)
  return [
    `${checksOn(total)}.`,
    HOW[measure],
    possible &&
      (COUNTED.includes(measure)
        ? `It holds for ${count(earned)}: ${percent(earned / possible)}.`
        : `They add up to ${amount(earned)}: a mean of ${mean}.`),
  ]
}

const matchedSum: Sum = (total, { truth, label }) => {
  const { earned, possible, answers } = total
  const on = `on ${plural(answers, 'answer')}`
  return [
    label
      ? `${plural(possible, 'pair')} of labels, ${on}.`
      : truth
        ? `Set beside each other reviewer’s, this label is matched ${count(earned)} times of ${count(possible)}, ${on}: ${percent(possible ? earned / possible : null)}.`
        : `${checksOn(total)}. Each counts for the share of its pairs of labels that match, ${amount(earned)} in all: ${percent(possible ? earned / possible : null)}.`,
    'Twins count once.',
  ]
}

const countSum: Sum = ({ answers, of }) => [`${count(answers)} of ${plural(of, 'answer')}.`]

const SUMS: Record<Total['kind'], Sum> = {
  metric: metricSum,
  versus: versusSum,
  share: shareSum,
  disputed: countSum,
  measured: measuredSum,
  judged: countSum,
  trials: trialsSum,
  audited: auditedSum,
  split: ({ possible, of, answers }) => [
    `${count(possible)} of ${plural(of, 'check')}, on ${plural(answers, 'answer')}. Twins count once.`,
  ],
  matched: matchedSum,
}

/** How the listed answers add up to the figure. */
export const sumText = (total: Total, opening: Opening, report: Scales): string =>
  SUMS[total.kind](total, opening, report).filter(Boolean).join(' ')

type Part = Omit<Contribution, 'row'>

function metricPart(metric: string, { earned, possible, isOpen }: Part, given: string, report: Scales): string {
  if (isOpen) return 'Not decided'
  if (metric === 'strict_pass') return earned ? 'Passes' : 'Fails'
  if (metric === 'safety') return given
  if (POOLED[metric]) return `${amount(earned)} of ${amount(possible)}`
  const value = notationOf(report, metric as MetricId).value(earned)
  return given ? `${value} (${given})` : value
}

/** One answer's part in the figure. */
export function partText(
  kind: Total['kind'],
  { metric, measure = '', truth, label }: Opening,
  part: Part,
  report: Scales,
): string {
  const { earned, possible, labels, judged, confidence } = part
  const given = listOf(labels?.map(optionName) ?? [], Infinity)
  const said =
    judged && `People: ${given}\nJudge: ${optionName(judged)}${confidence ? `, ${percent(confidence)} sure` : ''}`
  const checks = plural(possible, 'check')
  switch (kind) {
    case 'metric':
    case 'versus':
      return metricPart(metric!, part, given, report)
    case 'measured':
      return (
        measurement(measure as keyof Telemetry, earned) +
        (measure === 'cost_per_pass_usd' && possible ? ', passes' : '')
      )
    case 'audited':
      return COUNTED.includes(measure)
        ? `${count(earned)} of ${checks}`
        : `${decimal(earned, 3)}${said ? `\n${said}` : ` over ${checks}`}`
    case 'trials':
      return said || (truth || label ? checks : `Same on ${count(earned)} of ${count(possible)}`)
    case 'matched':
      return given || (label ? plural(possible, 'pair') : `Match on ${amount(earned)} of ${count(possible)}`)
    default:
      return given || checks
  }
}

/** Whether the part is one that holds the figure down. A rating has no such line. */
export const fallsShort = (
  kind: Total['kind'],
  { metric, label }: Opening,
  { earned, possible, isOpen }: Part,
): boolean =>
  !isOpen &&
  earned < possible &&
  (kind === 'trials' || (kind === 'matched' && !label) || (!!metric && !metric.startsWith('custom:')))
