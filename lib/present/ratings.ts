import { rangeOf, type Check } from '../domain/checks'
import { agree, isSplit } from '../domain/final-labels'
import { mean } from '../domain/numbers'

type Rated = Pick<Check, 'options' | 'scale'>

const brief = (value: number): string => String(Number(value.toPrecision(3)))

const valuesOf = ({ options, scale }: Rated, votes: string[]): (number | null)[] =>
  votes.map((vote) => scale?.values[options.indexOf(vote)] ?? null)

/** What ratings that agree count as. */
export function meanRating(check: Rated, votes: string[]): string {
  const value = mean(valuesOf(check, votes).filter((one) => one !== null))
  return value === null ? 'no rating' : `mean ${brief(value)}`
}

/** How far apart ratings are, against what the scale allows. Nothing where they are the same, or it is no scale. */
export function ratingGap(check: Rated, all: string[]): string | undefined {
  // An imported review may have skipped the check.
  const votes = all.filter((vote) => check.options.includes(vote))
  if (!check.scale || !isSplit(votes)) return undefined
  const [values, { tolerance }] = [valuesOf(check, votes), check.scale]
  const [given, whole] = [rangeOf(values), rangeOf(check.scale.values)]
  const parts = [
    given.max > given.min && `${brief(given.max - given.min)} apart, on a scale from ${whole.min} to ${whole.max}.`,
    values.includes(null) && 'Not everyone gave it a value.',
    agree(check, votes)
      ? `That counts as agreeing: ${meanRating(check, votes)}.`
      : !tolerance
        ? 'Only the same rating counts as agreeing.'
        : !values.includes(null) && `Up to ${tolerance} counts as agreeing.`,
  ]
  return parts.filter(Boolean).join(' ')
}
