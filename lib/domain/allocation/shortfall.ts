import { groupBy } from '../collections'
import { sum } from '../numbers'
import type { Shortfall } from './account'

/** A member, or the free seats of a link. */
export interface Supply {
  id?: number
  people: number
  tags: string[]
  /** The reviews that each can give beyond those that they hold. */
  room: number
  held: number
}

/** Answers that are alike in who could review them. */
export interface Demand {
  tags: string[]
  /** The members who cannot. */
  spent: number[]
  /** The reviews that each answer needs, besides those held by people who are at their limit. */
  needed: number
  count: number
}

const suits = (one: Supply, { tags, spent }: Demand): boolean =>
  (one.tags.length === 0 || one.tags.some((tag) => tags.includes(tag))) && !spent.includes(one.id!)
const peopleFor = (supply: Supply[], demand: Demand): number =>
  sum(supply.filter((one) => suits(one, demand)).map(({ people }) => people))
const answersIn = (some: { count: number }[]): number => sum(some.map(({ count }) => count))

/** Nobody reviews an answer twice, so someone with room to spare cannot make up for another's limit. */
function beyondLimits(supply: Supply[], demands: Demand[]): number {
  const most = ({ room, held }: Supply): number => room + held
  const reach = (one: Supply, among: Demand[]): number => answersIn(among.filter((demand) => suits(one, demand)))
  const ample = supply.filter((one) => most(one) >= reach(one, demands))
  const left = demands
    .map((demand) => ({ ...demand, needed: demand.needed - peopleFor(ample, demand) }))
    .filter(({ needed }) => needed > 0)
  const limited = supply.filter((one) => !ample.includes(one))
  const capacity = sum(limited.map((one) => one.people * Math.min(most(one), reach(one, left))))
  return Math.max(0, sum(left.map(({ needed, count }) => needed * count)) - capacity)
}

/** What these people cannot review between them, by their tags, their limits and what they have seen. */
export function shortfallIn(supply: Supply[], demands: Demand[]): Shortfall {
  const able = supply.filter(({ room }) => room > 0)
  const stranded = demands.filter((demand) => demand.needed > peopleFor(able, demand))
  const byTag = groupBy(
    supply.some(({ tags }) => tags.length > 0)
      ? stranded.flatMap(({ tags, count }) => (tags.length ? tags : [null]).map((tag) => ({ tag, count })))
      : [],
    ({ tag }) => tag,
  )
  return {
    stranded: answersIn(stranded),
    tags: Array.from(byTag, ([tag, some]) => ({ tag, answers: answersIn(some) })).sort((a, b) => b.answers - a.answers),
    beyondLimits: supply.length > 0 ? beyondLimits(able, demands) : 0,
    freeSeats: sum(supply.filter(({ id }) => id === undefined).map(({ people }) => people)),
  }
}
