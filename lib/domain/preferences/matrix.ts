import { ratio } from '../numbers'
import type { PreferenceReport } from './report-schema'

/** For two systems that have met: their pairs, and the share of the games that the first won. */
export function winsIn({
  meetings,
}: PreferenceReport): (system: string, other: string) => { pairs: number; share: number | null } | undefined {
  const cells = new Map(
    meetings.flatMap(({ a, b, pairs, games, wins }) => [
      [`${a}\t${b}`, { pairs, share: ratio(wins, games) }] as const,
      [`${b}\t${a}`, { pairs, share: ratio(games - wins, games) }] as const,
    ]),
  )
  return (system, other) => cells.get(`${system}\t${other}`)
}
