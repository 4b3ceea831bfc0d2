import { expectedMargin, type Size } from '../domain/budget'
import type { Correction } from '../domain/report-schema'
import { count, plural } from './wording'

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

/** Holm's level, once a sample has grown this many times after a look. */
export const levelText = (grown: number): string => `${Number((5 / (1 + grown) ** 2).toPrecision(3))}%`

export const SUGGESTION =
  'If that is more than your reviewers can give, have them review a random sample: give a budget in Settings, or with “secondread sample”.'

const UNUSED: Record<NonNullable<Correction['unused']>, string> = {
  none: 'No judge has labelled these answers.',
  late: 'No weight: its labels came after people’s were seen or exported, so it could have been tuned on the sample.',
  few: 'No weight: its labels cover too few answers. It takes 95% of them.',
  unrelated: 'No weight: its labels do not follow people’s on the sample.',
}

export function worthText({ saved, unused }: Correction): string {
  if (unused) return UNUSED[unused]
  return saved < 0.5
    ? 'Saved no reviews.'
    : `Saved about ${plural(Number(Math.round(saved).toPrecision(2)), 'review')}.`
}
