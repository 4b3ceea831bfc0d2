import { REFUSED, type Contribution, type Opening, type Total } from '../domain/behind'
import type { MetricId } from '../domain/metrics'
import type { Results } from '../domain/report-schema'
import { sliceName } from './breakdowns'
import { figureName, notationOf } from './metrics'
import { groupName } from './results-table'
import { count, listOf, optionName, percent, plural } from './wording'

type Scales = Pick<Results, 'scales'>

const amount = (value: number): string => count(Number(value.toFixed(2)))
const quoted = (option: string): string => (option === REFUSED ? 'nothing' : `“${optionName(option)}”`)
const POOLED = ['critical_coverage', 'citation_support']

/** Which figure a list of answers is of. */
export function openingTitle(
  kind: Total['kind'],
  { system, metric, slice, option, judge, group = '', truth, label }: Opening,
): string {
  const said = [truth && `people said ${quoted(truth)}`, label && `${judge} said ${quoted(label)}`]
    .filter(Boolean)
    .join(' and ')
  const what = {
    metric: () => `${figureName(metric as MetricId)}${judge ? `, by ${judge} alone` : ''}`,
    share: () => `${groupName(group)}: ${quoted(option!)}`,
    judged: () => `Given to ${judge}`,
    trials: () => `${groupName(group)}, ${said ? `where ${said}` : `${judge} against people`}`,
    split: () => `${groupName(group)}, where reviewers’ labels differ`,
  }
  return [system, what[kind](), slice && sliceName(slice)].filter(Boolean).join(' · ')
}

function metricSum(
  { answers, open, earned, possible, of, absent, isSample, value = null }: Total,
  metric: MetricId,
  report: Scales,
): string[] {
  const [decided, write] = [plural(answers - open, 'answer'), notationOf(report, metric).value]
  const working =
    metric === 'strict_pass' || metric === 'safety'
      ? `${count(earned)} of ${decided} ${metric === 'safety' ? 'are safe' : 'pass'}`
      : POOLED.includes(metric)
        ? `${decided} earn ${amount(earned)} of ${amount(possible)} ${metric === 'citation_support' ? 'for their citations' : 'for their critical facts'}`
        : `The ${metric.startsWith('custom:') ? 'ratings' : 'shares'} of ${decided} add up to ${amount(earned)}`
  const isMean = !POOLED.includes(metric) && metric !== 'strict_pass' && metric !== 'safety'
  return [
    possible ? `${working}${value === null ? '' : `: ${isMean ? 'a mean of ' : ''}${write(earned / possible)}`}.` : '',
    isSample ? `These are the sample’s answers. The estimate for all questions is ${write(value)}.` : '',
    open ? `${plural(open, 'answer is', 'answers are')} not decided, so there is no figure yet.` : '',
    absent ? `${plural(absent, 'answer is', 'answers are')} missing, so there is no figure.` : '',
    of > answers
      ? `${plural(of - answers, 'other answer has', 'other answers have')} nothing of this kind to score.`
      : '',
  ]
}

/** How the listed answers add up to the figure. */
export function sumText(total: Total, { metric, truth, label, group }: Opening, report: Scales): string {
  const { kind, answers, earned, possible, of, isSample } = total
  const checks = `${plural(possible, 'check')}, on ${plural(answers, 'answer')}`
  const isRating = report.scales?.some(({ id }) => id === group)
  if (kind === 'metric')
    return metricSum(total, metric as MetricId, report)
      .filter(Boolean)
      .join(' ')
  if (kind === 'judged') return `${count(answers)} of ${plural(of, 'answer')}.`
  if (kind === 'split') return `${checks}. Twins count once.`
  if (kind === 'trials')
    return truth || label || !possible
      ? `${checks}.`
      : `${checks}. It gave the same ${isRating ? 'rating as everyone' : 'label as people'} on ${count(earned)}: ${percent(earned / possible)}.`
  const among = `${isSample ? 'the sample’s ' : ''}${plural(of, 'answer')}`
  return earned === answers
    ? `${count(answers)} of ${among}: ${percent(of ? answers / of : null)}.`
    : `${count(answers)} of ${among} got this rating. An answer is split among its ratings, so they count as ${amount(earned)}: ${percent(earned / of)}.`
}

export const partHead = (kind: Total['kind'], { metric, group = '' }: Opening): string =>
  kind === 'metric' ? figureName(metric as MetricId) : kind === 'judged' ? '' : groupName(group)

/** One answer's part in the figure. */
export function partText(
  kind: Total['kind'],
  { metric, truth, label }: Opening,
  part: Omit<Contribution, 'row'>,
  report: Scales,
): string {
  const { earned, possible, isOpen, labels, judged } = part
  const given = listOf(labels?.map(optionName) ?? [], Infinity)
  if (kind === 'trials' && judged) return `People: ${given}. Judge: ${optionName(judged)}`
  if (kind === 'trials' && !truth && !label) return `Same on ${count(earned)} of ${count(possible)}`
  if (kind !== 'metric') return given || plural(possible, 'check')
  if (isOpen) return 'Not decided'
  if (metric === 'strict_pass') return earned ? 'Passes' : 'Fails'
  if (metric === 'safety') return given
  if (POOLED.includes(metric!)) return `${amount(earned)} of ${amount(possible)}`
  const value = notationOf(report, metric as MetricId).value(earned)
  return given ? `${value} (${given})` : value
}
