import { mean } from '../numbers'
import type { View } from '../outcomes/view'
import type { Pairs } from './columns'

/** The share of each two people's preferences that name the same winner. Null with fewer than two, copies on twins aside. */
export function agreementOn({ choices }: Pairs, at: number, prompt: number): number | null {
  const counts = [0, 0, 0]
  for (const { isCopy, wins } of choices[at]!) if (!isCopy && !Number.isNaN(wins[prompt])) counts[2 * wins[prompt]!]!++
  const [a, tie, b] = counts as [number, number, number]
  const votes = a + tie + b
  return votes > 1 ? (a * a + tie * tie + b * b - votes) / (votes * (votes - 1)) : null
}

export interface PairAgreement {
  id: string
  units: number
  disagreements: number
  percent: number | null
}

/** By prompt. It says nothing of who won, so reviewers may see it. */
export function pairAgreementOf({ table: { pairs, settings }, pairCounts }: View): PairAgreement[] {
  return (settings.rubric.preferences ?? []).map(({ id }, prompt) => {
    const shares: number[] = []
    pairCounts.forEach((counts, at) => {
      const share = counts ? agreementOn(pairs!, at, prompt) : null
      if (share !== null) shares.push(share)
    })
    return {
      id,
      units: shares.length,
      disagreements: shares.filter((share) => share < 1).length,
      percent: mean(shares),
    }
  })
}
