import { sameValue, unique } from '../collections'
import type { Labels } from '../study'

export interface Proposal {
  by: number
  labels: Labels
  reason: string
}

type Terms = Pick<Proposal, 'labels' | 'reason'>

export const sameTerms = (a: Terms, b: Terms): boolean => a.reason === b.reason && sameValue(a.labels, b.labels)

/** The proposal on the table, and who stands behind it. Any change to its labels or reason starts the count again. */
export function standingProposal(proposals: Proposal[]): { proposal: Proposal; supporters: number[] } | undefined {
  const proposal = proposals.at(-1)
  if (!proposal) return undefined
  const since = proposals.slice(proposals.findLastIndex((other) => !sameTerms(other, proposal)) + 1)
  return { proposal, supporters: unique(since.map(({ by }) => by)) }
}

/** A round is the first proposal, or a counter to another's. Editing one's own is none, and nor is supporting. */
export const roundsOf = (proposals: Proposal[]): number =>
  proposals.filter((one, at) => at === 0 || (one.by !== proposals[at - 1]!.by && !sameTerms(one, proposals[at - 1]!)))
    .length
