import { ensure } from '../collections'
import { mean, ratio, wilson } from '../numbers'
import type { View } from '../outcomes/view'
import { pairAgreementOf } from './agreement'
import type { Games, JudgeChoices, PairOutcomes, Pairs } from './columns'
import type { Lean, Meeting, PairAudit, PreferenceReport } from './report-schema'

/** A lean is large from 60 to 40, where chance would not explain it. */
const LARGE = 0.1

function leanIn(wins: number, of: number, toward: Lean, away: Lean): Lean[] {
  if (of === 0 || Math.abs(wins / of - 0.5) < LARGE - 1e-9) return []
  const { low, high } = wilson(wins / of, of)
  return low > 0.5 ? [toward] : high < 0.5 ? [away] : []
}

export const gamesOn = ({ pairCounts }: View, { human, unaided }: PairOutcomes, at: number): Games =>
  pairCounts[at] && human.games[at] ? human : unaided

function meetingsIn(view: View, pairs: Pairs, prompt: PairOutcomes): Pick<PreferenceReport, 'decided' | 'meetings'> {
  const { systems } = view.table
  const met = new Map<number, Meeting>()
  const decided = { humans: 0, judges: 0, automatic: 0, open: 0 }
  for (let at = 0; at < pairs.count; at++) {
    const [a, b, counted] = [pairs.a[at]!, pairs.b[at]!, gamesOn(view, prompt, at)]
    decided[
      counted === prompt.human ? 'humans' : pairs.isAutomatic[at] ? 'automatic' : counted.games[at] ? 'judges' : 'open'
    ]++
    const meeting = ensure(met, a * systems.length + b, () => ({
      a: systems[a]!.id,
      b: systems[b]!.id,
      pairs: 0,
      games: 0,
      wins: 0,
    }))
    meeting.pairs++
    meeting.games += counted.games[at]!
    meeting.wins += counted.wins[at]!
  }
  return { decided, meetings: [...met].sort(([a], [b]) => a - b).map(([, meeting]) => meeting) }
}

function audit(
  { pairCounts }: View,
  { human, votes }: PairOutcomes,
  { id, plain, reordered, sided, first }: JudgeChoices,
): PairAudit {
  const [agreements, flips] = [[] as number[], [] as number[]]
  plain.forEach((win, at) => {
    if (Number.isNaN(win)) return
    if (!Number.isNaN(reordered[at])) flips.push(+(win !== reordered[at]))
    if (!pairCounts[at] || !human.games[at]) return
    const same = votes[win === 1 ? 'a' : win === 0 ? 'b' : 'tie'][at]!
    agreements.push(same / (votes.a[at]! + votes.b[at]! + votes.tie[at]!))
  })
  return {
    id,
    pairs: agreements.length,
    percent: mean(agreements),
    swapped: flips.length,
    flip: mean(flips),
    first_wins: ratio(first, sided),
  }
}

export function preferencesOf(view: View): PreferenceReport[] | undefined {
  const {
    table: { pairs, settings },
    pairCounts,
  } = view
  const agreement = pairAgreementOf(view)
  return pairs?.prompts.map((outcomes, prompt) => {
    const columns = outcomes.votes
    const total = { votes: 0, ties: 0, first: 0, unequal: 0, longer: 0 }
    for (let at = 0; at < pairs.count; at++) {
      if (!pairCounts[at]) continue
      const [a, b, tie] = [columns.a[at]!, columns.b[at]!, columns.tie[at]!]
      const votes = a + b + tie
      total.votes += votes
      total.ties += tie
      total.first += columns.first[at]!
      if (pairs.longer[at]) total.unequal += a + b
      if (pairs.longer[at]) total.longer += pairs.longer[at]! > 0 ? a : b
    }
    return {
      id: settings.rubric.preferences![prompt]!.id,
      pairs: pairs.count,
      votes: total.votes,
      ties: ratio(total.ties, total.votes),
      first_wins: ratio(total.first, total.votes - total.ties),
      longer_wins: ratio(total.longer, total.unequal),
      percent: agreement[prompt]!.percent,
      leans: [
        ...leanIn(total.first, total.votes - total.ties, 'first', 'second'),
        ...leanIn(total.longer, total.unequal, 'longer', 'shorter'),
      ],
      ...meetingsIn(view, pairs, outcomes),
      judges: outcomes.judges.map((judge) => audit(view, outcomes, judge)),
    }
  })
}
