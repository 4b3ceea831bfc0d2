import { checksOf, rangeOf, type Check } from './checks'
import { groupBy, indexBy } from './collections'
import type { ReviewRules } from './settings'
import {
  answerKey,
  type Adjudication,
  type Answer,
  type Question,
  type Review,
  type RuledLabels,
  type Study,
} from './study'

export type Vote = Pick<Review, 'reviewer' | 'labels' | 'blind'>
export type Ruling = Pick<Adjudication, 'by' | 'blind'> & { labels: RuledLabels }
type Prediction = Pick<Review, 'labels' | 'probabilities' | 'late'>

interface Opinions<V extends Vote = Vote, R extends Ruling = Ruling> {
  humans: V[]
  rulings: R[]
  judges: Prediction[]
}

export interface Decision<R extends Ruling = Ruling> {
  check: Check
  label: string | null
  /** Where labels agree within a scale's tolerance without being the same: all of them. `label` is their middle one. */
  among?: string[]
  by: 'automatic' | 'humans' | 'judges' | 'open'
  /** The adjudication in force, or the one that sent the check back. */
  ruling?: R
}

export const blindCount = (humans: Vote[]): number => humans.filter((review) => review.blind).length

/** Sending a check back chooses no label, so it counts whoever does it. */
function blindPart<R extends Ruling>(ruling: R): R[] {
  if (ruling.blind) return [ruling]
  const sentBack = Object.entries(ruling.labels).filter(([, label]) => label === null)
  return sentBack.length ? [{ ...ruling, labels: Object.fromEntries(sentBack) }] : []
}

/** Once an answer has its blind reviews, nothing that was decided with the names in view counts. */
export function countedOpinions<V extends Vote, R extends Ruling>(
  all: Opinions<V, R>,
  rules: ReviewRules,
): Opinions<V, R> {
  if (blindCount(all.humans) < rules.reviewers) return all
  return { ...all, humans: all.humans.filter((v) => v.blind), rulings: all.rulings.flatMap(blindPart) }
}

export function judgeLabel(prediction: Prediction, check: Check): string | undefined {
  const given = prediction.labels?.[check.id]
  const odds = prediction.probabilities?.[check.id]
  if (given !== undefined || !odds) return given
  return check.options.reduce((best, option) => (odds[option]! > odds[best]! ? option : best))
}

export function votesOn(check: Check, humans: Vote[]): string[] {
  const votes: string[] = []
  for (const review of humans) {
    const label = review.labels?.[check.id]
    if (label !== undefined) votes.push(label)
  }
  return votes
}

export const isSplit = <T>(votes: T[]): boolean => votes.some((vote) => vote !== votes[0])

/** Whether labels are all the same, or within a scale's tolerance. */
export function agree({ options, scale }: Pick<Check, 'options' | 'scale'>, labels: string[]): boolean {
  if (!isSplit(labels)) return true
  if (!scale?.tolerance) return false
  const isWithin = ({ min, max }: ReturnType<typeof rangeOf>): boolean => max - min <= scale.tolerance + 1e-9
  const values = labels.map((label) => scale.values[options.indexOf(label)] ?? null)
  if (isWithin(rangeOf(scale.values)) || values.every((value) => value === null)) return true
  return !values.includes(null) && isWithin(rangeOf(values))
}

const majority = (votes: string[]): string | undefined =>
  votes.find((vote) => votes.filter((other) => other === vote).length * 2 > votes.length)

const decidedAs = (check: Check, label: string | null | undefined, by: Decision['by']): Decision<never> =>
  typeof label === 'string' ? { check, label, by } : { check, label: null, by: 'open' }

function agreedOn(check: Check, labels: string[], by: Decision['by']): Decision<never> {
  if (!isSplit(labels)) return decidedAs(check, labels[0], by)
  if (!agree(check, labels)) return decidedAs(check, null, by)
  const among = labels.toSorted((a, b) => check.options.indexOf(a) - check.options.indexOf(b))
  return { check, label: among[(among.length - 1) >> 1]!, among, by }
}

/** Takes counted opinions. Gives nothing while the check is not theirs to decide: too few have labelled it. */
export function decideByHumans<R extends Ruling>(
  check: Check,
  { humans, rulings }: Pick<Opinions<Vote, R>, 'humans' | 'rulings'>,
  rules: ReviewRules,
): Decision<R> | undefined {
  if (check.automatic) return undefined
  const ruling = rulings.findLast(({ labels }) => labels[check.id] !== undefined)
  if (ruling) return { ...decidedAs(check, ruling.labels[check.id], 'humans'), ruling }
  const votes = votesOn(check, humans)
  if (votes.length < rules.reviewers) return undefined
  const agreed = agreedOn(check, votes, 'humans')
  return agreed.label === null && rules.resolve === 'majority' ? decidedAs(check, majority(votes), 'humans') : agreed
}

export const decideWithoutHumans = (check: Check, judges: Prediction[]): Decision<never> =>
  check.automatic
    ? decidedAs(check, check.automatic, 'automatic')
    : agreedOn(
        check,
        judges.flatMap((judge) => judgeLabel(judge, check) ?? []),
        'judges',
      )

/** Takes counted opinions. */
export const decide = <R extends Ruling>(check: Check, opinions: Opinions<Vote, R>, rules: ReviewRules): Decision<R> =>
  decideByHumans(check, opinions, rules) ?? decideWithoutHumans(check, opinions.judges)

/** A sound adjudication is blind, and made by none of the answer's reviewers or by all of them. */
export function isSound(ruling: Ruling, humans: Vote[]): boolean {
  const involved = humans.filter((review) => ruling.by.includes(review.reviewer)).length
  return ruling.blind === true && (involved === 0 || involved === humans.length)
}

export interface DecidedAnswer {
  answer: Answer
  question: Question
  humans: Review[]
  /** Every judge's review, variants included. */
  judges: Review[]
  decisions: Decision<Adjudication>[]
}

/** An answer with its checks, and the opinions on it that count. */
export interface Considered extends Pick<DecidedAnswer, 'answer' | 'question' | 'judges'> {
  checks: Check[]
  opinions: Opinions<Review, Adjudication>
}

export function opinionsOn(study: Study): (answer: Answer) => Considered {
  const { rubric, review: rules } = study.settings
  const questions = indexBy(study.questions, (question) => question.id)
  const reviews = groupBy(study.reviews, answerKey)
  const adjudications = groupBy(study.adjudications, answerKey)
  return (answer) => {
    const key = answerKey(answer)
    const question = questions.get(answer.question)!
    const own = reviews.get(key) ?? []
    const judges = own.filter((review) => review.kind === 'model')
    const opinions = countedOpinions(
      {
        humans: own.filter((review) => review.kind === 'human'),
        rulings: adjudications.get(key) ?? [],
        judges: judges.filter((review) => !review.variant),
      },
      rules,
    )
    return { answer, question, judges, checks: checksOf(rubric, question, answer), opinions }
  }
}

export function deciderFor(study: Study): (answer: Answer) => DecidedAnswer {
  const consider = opinionsOn(study)
  return (answer) => {
    const { question, judges, checks, opinions } = consider(answer)
    const decisions = checks.map((check) => decide(check, opinions, study.settings.review))
    return { answer, question, judges, humans: opinions.humans, decisions }
  }
}

export const decideStudy = (study: Study): DecidedAnswer[] => study.answers.map(deciderFor(study))
