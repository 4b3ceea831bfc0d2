import { expectedMargin, type Size } from '../domain/budget'
import { unique } from '../domain/collections'
import { levelText, roughly } from '../domain/number-text'
import type { Correction, Results } from '../domain/report-schema'
import { capitalise, count, listOf, plural } from './wording'

export const sizeText = (size: Size, of: Size): string =>
  `${count(size.questions)} of ${plural(of.questions, 'question')}${of.clusters < of.questions ? ` (${plural(size.clusters, 'cluster')})` : ''}`

export const marginText = (clusters: number): string =>
  `A share’s interval will be up to about ±${Math.round(expectedMargin(clusters) * 100)} points: less near 0 or 100%, or with a good judge.`

export function sampleChange(was: Size | null, size: Size, of: Size, isStop: boolean, isAfterLook: boolean): string {
  const now = sizeText(size, of)
  if (isStop) return `Stopped at the finished waves: a sample of ${now}.`
  if (!was) return `Set a sample of ${now}.`
  const verb = size.clusters > was.clusters ? 'Grew' : 'Cut'
  return `${verb} the sample from ${count(was.questions)} to ${now}${isAfterLook ? ', after results were seen' : ''}.`
}

export { levelText }

export const SUGGESTION =
  'If that is more than your reviewers can give, have them review a random sample: give a budget in Settings, or with “secondread sample”.'

const UNUSED: Record<NonNullable<Correction['unused']>, string> = {
  none: 'no judge has labelled these answers',
  late: 'they came after people’s were seen or exported, so the judge could have been tuned on the sample',
  few: 'they cover under 95% of the answers',
  unrelated: 'they do not follow people’s on the sample',
}

export function worthText({ saved, unused }: Correction): string {
  if (unused)
    return unused === 'none' ? `${capitalise(UNUSED.none)}.` : `Its labels carry no weight: ${UNUSED[unused]}.`
  return saved < 0.5 ? 'The judge saved no reviews.' : `The judge saved about ${plural(roughly(saved), 'review')}.`
}

/** Where an owner could do something about it. */
export const unusedJudges = ({ estimates = [] }: Results): string[] =>
  (['late', 'few'] as const).flatMap((why) => {
    const systems = unique(
      estimates.flatMap((one) => one.systems.flatMap(({ id, unused }) => (unused === why ? id : []))),
    )
    return systems.length ? `Judges’ labels carry no weight for ${listOf(systems)}: ${UNUSED[why]}.` : []
  })
