import type { PairFilter } from '../../domain/behind/pairs'
import { figureOf } from '../../domain/figures'
import { signedPoints } from '../../domain/number-text'
import { winsIn } from '../../domain/preferences/matrix'
import type { PreferenceReport } from '../../domain/preferences/report-schema'
import type { Estimate, Results } from '../../domain/report-schema'
import type { PairTable } from '../preferences'
import { count, decimal, percent, plural } from '../wording'
import { amount } from './working'

export function pairsTitle({ system, other, which, judge }: PairFilter): string {
  const titles = {
    tied: 'Pairs that someone called a tie',
    sided: 'Pairs on which someone chose a side',
    compared: 'Pairs that two or more people compared',
    split: 'Pairs on which people differ',
    judged: `Pairs that ${judge} compared`,
    audited: `${judge} against people`,
    swapped: `Pairs that ${judge} had in both orders`,
    flipped: `Pairs on which ${judge} changed its mind`,
  }
  return which ? titles[which] : system ? `${system} against ${other ?? 'the rest'}` : 'Pairs'
}

function estimateOf({ systems }: Results, prompt: string, system: string): Estimate | undefined {
  const found = systems.find(({ id }) => id === system)
  return found && figureOf(found, `preference:${prompt}`)
}

/** A system against each of the others. The mean of the last column is its chance of winning. */
export function opponentsTable(report: Results, preference: PreferenceReport, system: string): PairTable {
  const [own, cellOf] = [estimateOf(report, preference.id, system)?.rating ?? null, winsIn(preference)]
  const others = report.systems.map(({ id }) => id).filter((id) => id !== system)
  const fitted = (other: string): string[] => {
    const theirs = estimateOf(report, preference.id, other)!.rating!
    return [decimal(theirs, 0), percent(1 / (1 + 10 ** ((theirs - own!) / 400)))]
  }
  return {
    head: ['Against', 'Pairs', 'Share won', ...(own === null ? [] : ['Its rating', 'Chance by the ratings'])],
    rows: others.map((other) => {
      const { pairs = 0, share = null } = cellOf(system, other) ?? {}
      return [other, count(pairs), percent(share), ...(own === null ? [] : fitted(other))]
    }),
    opens: (row, column) =>
      column === 1 || column === 2 ? { prompt: preference.id, system, other: others[row] } : undefined,
  }
}

function systemSum(report: Results, { id, meetings }: PreferenceReport, system: string, other?: string): string {
  const { value = null, rating = null } = estimateOf(report, id, system) ?? {}
  if (!other)
    return value === null
      ? ''
      : `The ratings are fitted to every system’s pairs, and give ${system} ${decimal(rating, 0)}. Its chance of winning is the mean of the last column: ${percent(value)}.`
  const met = meetings.find(({ a, b }) => (a === system && b === other) || (a === other && b === system))
  const [won, theirs] = [
    met && (met.a === system ? met.wins : met.games - met.wins),
    estimateOf(report, id, other)?.value,
  ]
  return [
    met?.games &&
      `A pair is a game for each review that it asks for, and a tie is half a win. ${system} won ${amount(won!)} of ${amount(met.games)} games: ${percent(won! / met.games)}.`,
    value !== null &&
      theirs &&
      `Against all the systems their chances of winning are ${percent(value)} and ${percent(theirs)}, a difference of ${signedPoints(value - theirs)} points.`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** How the listed pairs add up to the figure that opened them. */
export function pairsSum(
  report: Results,
  preference: PreferenceReport,
  { system, other, which, judge }: PairFilter,
): string {
  const audit = preference.judges.find(({ id }) => id === judge)
  if (!which) return system ? systemSum(report, preference, system, other) : ''
  const { votes, ties, first_wins, longer_wins } = preference
  const tied = Math.round((ties ?? 0) * votes)
  if (which === 'tied')
    return `${count(tied)} of ${plural(votes, 'preference')} from people are ties: ${percent(ties)}.`
  if (which === 'sided')
    return `${count(Math.round((first_wins ?? 0) * (votes - tied)))} of ${plural(votes - tied, 'preference')} for a side are for the one shown first: ${percent(first_wins)}.${longer_wins === null ? '' : ` Where the lengths differ, ${percent(longer_wins)} are for the longer.`}`
  if (which === 'compared' || which === 'split')
    return `Over all the pairs that they compared, two people name the same winner ${percent(preference.percent)} of the time. Twins are listed, and count once.`
  if (!audit) return ''
  if (which === 'judged')
    return `Of its choices in either order, ties aside, ${percent(audit.first_wins)} are of the side shown first.`
  return which === 'audited'
    ? `Each of ${plural(audit.pairs, 'pair')} counts for the share of people who name the judge’s winner: a mean of ${percent(audit.percent)}.`
    : `It changed its mind on ${count(Math.round((audit.flip ?? 0) * audit.swapped))} of ${plural(audit.swapped, 'pair')}: ${percent(audit.flip)}.`
}
