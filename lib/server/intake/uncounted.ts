import { ensure } from '../../domain/collections'
import { blindCount, isSound } from '../../domain/final-labels'
import type { ReviewRules } from '../../domain/settings'
import { isFailed, type Adjudication, type Review } from '../../domain/study'
import type { Faults } from '../../folder/faults'
import { listOf, plural } from '../../present/wording'
import type { ImportPlan } from './plan-import'

/** The places of the files' labels that will not count, or not for long, by what they are and why. */
export type Uncounted = Map<string, string[]>

export function findUncounted(
  { sets }: ImportPlan,
  rules: ReviewRules,
  faults: Faults,
  found: Uncounted = new Map(),
): Uncounted {
  const enough = plural(rules.reviewers, 'blind review')
  const add = (noun: string, why: string | undefined, row: object): unknown =>
    why && ensure(found, `${noun}\t${why}`, () => []).push(faults.placeOf(row))
  for (const { stored, reviews, adjudications, content } of sets) {
    if (reviews.length + adjudications.length === 0) continue
    const humans = [...(stored?.reviews ?? []).map(({ body }) => ({ reviewer: '', ...body })), ...reviews]
    const causeOf = (row: Review | Adjudication): string | undefined => {
      if (!content.reading.rival && isFailed(content.reading))
        return 'will not count, since a failed answer is labelled automatically'
      if (row.blind || Object.values(row.labels ?? {}).every((label) => label === null)) return undefined
      if (content.reading.rival && humans.length < rules.reviewers)
        return `will not count until the pair has ${plural(rules.reviewers, 'preference')}, as the study’s rules ask`
      const item = content.reading.rival ? 'pair' : 'answer'
      return blindCount(humans) >= rules.reviewers
        ? `will not count, since "blind" is not true and the ${item} has its ${enough}`
        : `will count only until the ${item} has its ${enough}, since "blind" is not true`
    }
    for (const row of reviews) add(content.reading.rival ? 'preference' : 'human review', causeOf(row), row)
    for (const row of adjudications)
      if (causeOf(row)) add('adjudication', causeOf(row), row)
      else if (
        row.blind &&
        !stored &&
        !isSound(
          row,
          humans.filter(({ blind }) => blind),
        )
      )
        add(
          'adjudication',
          'will keep the study from being official, since "by" has only some of the answer’s reviewers',
          row,
        )
  }
  return found
}

export function describeUncounted(found: Uncounted): string[] {
  return Array.from(found, ([key, places]) => {
    const [noun, why] = key.split('\t')

    return `${plural(places.length, noun!)} ${why} (${listOf(places, 3)}).`
  })
}
