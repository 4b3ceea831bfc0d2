import type { Check } from '../checks'
import { blindCount, countedOpinions, decideByHumans, isSound, type Ruling, type Vote } from '../final-labels'
import type { ReviewRules } from '../settings'

/** A twin set, as allocation sees it. */
export interface Case {
  /** The checks that are put to a person. */
  checks: Check[]
  humans: Vote[]
  rulings: Ruling[]
  holds: number
  /** False where nobody is asked about it, outside the sample, and once all in it is retired. */
  isLive: boolean
  /** Its reviewers have a proposal between them that is not confirmed. */
  isProposed: boolean
}

interface Standing {
  /** Blind reviews still to come. */
  wanted: number
  /** Those of them that nobody holds. */
  places: number
  /** An open dispute's urgency: 0 for safety, 1 for a critical fact, 2 for the rest. */
  dispute: number | null
}

/** The checks that need a resolution: open ones, and those whose adjudication would fail the gate. */
export function disputedChecks(subject: Pick<Case, 'checks' | 'humans' | 'rulings'>, rules: ReviewRules): Check[] {
  const blind = blindCount(subject.humans)
  const opinions = countedOpinions({ humans: subject.humans, rulings: subject.rulings, judges: [] }, rules)
  // While blind reviews are coming in, a disagreement with an imported review is about to stop counting.
  if (opinions.humans.length < rules.reviewers || (blind > 0 && blind < rules.reviewers)) return []
  return subject.checks.filter((check) => {
    // Preferences are counted, never adjudicated.
    if (check.kind === 'preference') return false

    const { by, ruling } = decideByHumans(check, opinions, rules) ?? {}
    return by === 'open' || (blind > 0 && !!ruling && !isSound(ruling, opinions.humans))
  })
}

const urgencyOf = (check: Check): number => (check.kind === 'safety' ? 0 : check.fact?.critical ? 1 : 2)

export function standingOf(subject: Case, rules: ReviewRules): Standing {
  if (!subject.isLive) return { wanted: 0, places: 0, dispute: null }
  const wanted = Math.max(0, rules.reviewers - blindCount(subject.humans))
  const urgencies = disputedChecks(subject, rules).map(urgencyOf)
  if (subject.isProposed && wanted === 0) urgencies.push(2)
  return {
    wanted,
    places: Math.max(0, wanted - subject.holds),
    dispute: urgencies.length ? Math.min(...urgencies) : null,
  }
}
