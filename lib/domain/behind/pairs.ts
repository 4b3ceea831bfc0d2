import type { View } from '../outcomes/view'
import { agreementOn } from '../preferences/agreement'

/** People tied them, chose a side, compared them or differed on them. Or a judge chose, is compared with people, had both orders, or changed its mind. */
export const PAIR_SETS = ['tied', 'sided', 'compared', 'split', 'judged', 'audited', 'swapped', 'flipped'] as const

/** The query of the page of pairs. */
export interface PairFilter {
  prompt?: string
  system?: string
  other?: string
  which?: PairOpening['which']
  judge?: string
}

export interface PairOpening {
  prompt: number
  which: (typeof PAIR_SETS)[number]
  judge?: string
}

/** The places of the pairs behind a figure of agreement, but for those whose human labels do not count. */
export function behindPairs(
  { table: { pairs }, pairCounts }: View,
  { prompt, which, judge: id }: PairOpening,
): number[] {
  const outcomes = pairs?.prompts[prompt]
  if (!outcomes) return []
  const judge = outcomes.judges.find((one) => one.id === id)
  const has = (order: 'plain' | 'reordered', at: number): boolean => !Number.isNaN(judge?.[order][at] ?? NaN)
  const tests: Record<typeof which, (at: number) => boolean> = {
    tied: (at) => outcomes.votes.tie[at]! > 0,
    sided: (at) => outcomes.votes.a[at]! + outcomes.votes.b[at]! > 0,
    compared: (at) => agreementOn(pairs, at, prompt) !== null,
    split: (at) => (agreementOn(pairs, at, prompt) ?? 1) < 1,
    judged: (at) => has('plain', at) || has('reordered', at),
    audited: (at) => has('plain', at) && outcomes.human.games[at]! > 0,
    swapped: (at) => has('plain', at) && has('reordered', at),
    flipped: (at) => tests.swapped(at) && judge!.plain[at] !== judge!.reordered[at],
  }
  return [...pairCounts.keys()].filter((at) => pairCounts[at] && tests[which](at))
}
