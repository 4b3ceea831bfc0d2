import { compareText, ensure } from '../collections'
import type { ReviewRules } from '../settings'

export const opponentsOf = ({ opponents }: ReviewRules): number => opponents ?? 3

export type Link = [string, string]

/** One question at one seed. */
export interface Round {
  key: string
  /** Those that have an answer. */
  systems: string[]
  /** The pairs that it has already. */
  links: Link[]
  /** False where it is left with those. */
  isOpen: boolean
}

type Draw = (...about: string[]) => number

/** Adds to one round until everyone has their opponents and all are linked. `met` counts meetings in the whole study. */
function fill(round: Round, opponents: number, met: (system: string) => Map<string, number>, draw: Draw): Link[] {
  const wanted = Math.min(opponents, round.systems.length - 1)
  const seats = new Map(round.systems.map((id) => [id, { id, met: met(id), rivals: new Set<string>(), group: id }]))
  type Seat = NonNullable<ReturnType<typeof seats.get>>
  let all = [...seats.values()]
  function join(a: Seat, b: Seat): void {
    a.rivals.add(b.id)
    b.rivals.add(a.id)
    const merged = b.group
    if (merged !== a.group) for (const seat of all) if (seat.group === merged) seat.group = a.group
  }
  for (const [a, b] of round.links) if (seats.has(a) && seats.has(b)) join(seats.get(a)!, seats.get(b)!)
  const isShort = (seat: Seat): boolean => seat.rivals.size < wanted
  const isApart = (seat: Seat): boolean => seat.group !== all[0]!.group
  if (!all.some((seat) => isShort(seat) || isApart(seat))) return []

  all = shuffled(all, ({ id }) => draw(round.key, id))
  const added: Link[] = []
  const meetings = (a: Seat, b: Seat): number => a.met.get(b.id) ?? 0
  function add(a: Seat, b: Seat): void {
    join(a, b)
    a.met.set(b.id, meetings(a, b) + 1)
    b.met.set(a.id, meetings(a, b))
    added.push([a.id, b.id])
  }
  while (all.some(isShort)) {
    const a = least(all, ({ rivals }) => rivals.size)
    const free = all.filter((b) => b !== a && !a.rivals.has(b.id))
    const short = free.filter(isShort)
    add(
      a,
      least(short.length > 0 ? short : free, (b) => meetings(a, b) + b.rivals.size / all.length),
    )
  }
  while (all.some(isApart)) {
    const a = least(all.filter(isApart), ({ rivals }) => rivals.size)
    add(
      a,
      least(
        all.filter((b) => b.group !== a.group),
        (b) => meetings(a, b) + b.rivals.size / all.length,
      ),
    )
  }
  return added
}

const least = <T>(items: T[], cost: (item: T) => number): T =>
  items.reduce((best, item) => (cost(item) < cost(best) ? item : best))

const shuffled = <T>(items: T[], place: (item: T) => number): T[] =>
  items
    .map((item) => ({ item, at: place(item) }))
    .sort((a, b) => a.at - b.at)
    .map(({ item }) => item)

/** The pairs to add to each round. Systems that have met least so far meet next, and `draw` breaks ties. */
export function schedule<R extends Round>(rounds: R[], opponents: number, draw: Draw): Map<R, Link[]> {
  const meetings = new Map<string, Map<string, number>>()
  const met = (system: string): Map<string, number> => ensure(meetings, system, () => new Map())
  for (const [a, b] of rounds.flatMap(({ links }) => links)) {
    met(a).set(b, (met(a).get(b) ?? 0) + 1)
    met(b).set(a, met(a).get(b)!)
  }
  const open = rounds.filter(({ isOpen }) => isOpen).sort((a, b) => compareText(a.key, b.key))
  return new Map(open.map((round) => [round, fill(round, opponents, met, draw)]))
}
