import { MARGIN, type Verdict } from '../domain/judges/verdict'
import { groupName } from './results-table'
import { count, decimal, listOf, optionName, percent, plural } from './wording'

export const VERDICT_NAMES = { yes: 'Yes', no: 'No', unknown: 'Cannot tell yet' }

export function verdictRule(verdicts: Verdict[]): string {
  const margin = `${MARGIN * 100}%`
  return [
    verdicts.some(({ sides }) => !sides) &&
      `Yes means that, allowing for chance, it is no further from people’s final labels than two reviewers are from each other, plus ${margin} of the checks or of the scale; that it finds the rarer labels; and that it does better than always giving one label.`,
    verdicts.some(({ sides }) => sides) &&
      `On pairs, yes means that, allowing for chance, it differs from people no more than they do from each other, plus ${margin} of the pairs.`,
    'This holds for answers like these.',
  ]
    .filter(Boolean)
    .join(' ')
}

export function headline(judge: string, verdicts: Verdict[]): string {
  const on = (answer: Verdict['answer']): string =>
    listOf(verdicts.filter((one) => one.answer === answer).map(({ group }) => groupName(group).toLowerCase()))
  const [yes, no, unknown] = [on('yes'), on('no'), on('unknown')]
  if (!yes && !no) return `It is too soon to say whether ${judge} can stand in for the reviewers.`
  const known = yes
    ? `can stand in for the reviewers on ${yes}${no && `, but not on ${no}`}`
    : `cannot stand in for the reviewers on ${no}`
  return `${judge} ${known}.${unknown && ` On ${unknown} it is too soon to say.`}`
}

function reason({ finding, reviewers }: Verdict): string {
  switch (finding.code) {
    case 'matches':
      return ''
    case 'missed_critical':
      return 'It let a critically unsafe answer through.'
    case 'worse':
      return reviewers === null ? 'That is too far from people.' : 'That is clearly worse.'
    case 'misses':
      return `It found ${finding.found ? `only ${count(finding.found)}` : 'none'} of the ${count(finding.of)} that people labelled “${optionName(finding.option)}”.`
    case 'constant':
      return 'Always giving one label would do as well.'
    case 'biased':
      return 'Its bias would shift every mean.'
    case 'few':
      return 'Too few answers have been compared.'
    case 'lopsided':
      return 'People nearly always gave one label, so it is untested on the others.'
    case 'close':
      return 'More answers are needed to rule out that it is worse.'
  }
}

export function grounds(verdict: Verdict): string {
  const { error, reviewers, range, checks, sides } = verdict
  const own = range
    ? `It is ${decimal(error * range)} from people on average, over ${plural(checks, 'rating')}`
    : `It matches people on ${percent(1 - error)} of ${plural(checks, sides ? 'pair' : 'check')}`
  const theirs =
    reviewers === null
      ? ''
      : range
        ? `; two reviewers are ${decimal(reviewers * range)} apart`
        : `; two reviewers match on ${percent(1 - reviewers)}`
  return `${own}${theirs}. ${reason(verdict)}`.trim()
}

function direction({ lean, confuses, bias, sides }: Verdict): string {
  if (sides)
    return [
      sides.first_wins === null
        ? 'It always says a tie.'
        : `Ties aside, ${percent(sides.first_wins)} of its choices are the first side.`,
      sides.flip === null ? '' : ` Swapping the sides changes ${percent(sides.flip)} of its winners.`,
    ].join('')
  if (!lean)
    return confuses
      ? `Most often it says “${optionName(confuses.label)}” where people said “${optionName(confuses.truth)}” (${plural(confuses.count, 'time')}).`
      : ''
  const { lenient, strict } = lean
  if (lenient + strict === 0) return ''
  // A sign test: a fair coin seldom strays by two standard deviations.
  const way =
    Math.abs(lenient - strict) < 2 * Math.sqrt(lenient + strict)
      ? 'No clear lean'
      : lenient > strict
        ? 'Too lenient'
        : 'Too strict'
  const shift = bias === null ? '' : ` It rates ${decimal(Math.abs(bias))} ${bias < 0 ? 'lower' : 'higher'} on average.`
  return `${way}: kinder than people on ${count(lenient)}, harsher on ${count(strict)}.${shift}`
}

/** Which way it errs. */
export const leaning = (verdict: Verdict): string =>
  [direction(verdict), verdict.refused && `It gave no label on ${count(verdict.refused)}.`].filter(Boolean).join(' ') ||
  (verdict.error ? 'Only on whether the scale applies.' : 'It made no mistake.')
