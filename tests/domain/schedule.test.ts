import { expect, it } from 'vitest'
import { linksAll } from '../../lib/domain/preferences/pairs'
import { schedule } from '../../lib/domain/preferences/schedule'
import { drawOf } from '../../lib/domain/sample'

const roundsOf = (systems, questions, links = (_) => []) =>
  Array.from({ length: questions }, (_, at) => ({
    key: `q${at}`,
    systems: Array.from({ length: systems }, (_, n) => `${n}`),
    links: links(at),
    isOpen: true,
  }))
const plan = (rounds, opponents, secret = 'x') => {
  const added = schedule(rounds, opponents, (...about) => drawOf(secret, about.join()))
  return rounds.map((round) => [...round.links, ...added.get(round)])
}
const keys = (links) => links.map((link) => link.toSorted().join())

it.each([
  [2, 3],
  [4, 3],
  [5, 3],
  [8, 1],
  [9, 2],
  [12, 3],
  [20, 5],
])('links %i systems, gives each %i opponents, and balances their meetings', (systems, opponents) => {
  const all = plan(roundsOf(systems, 60), opponents)
  const wanted = Math.min(opponents, systems - 1)
  for (const links of all) {
    expect(new Set(keys(links)).size).toBe(links.length)
    expect(
      linksAll(
        systems,
        links.map((link) => link.map(Number)),
      ),
    ).toBe(true)
    for (let n = 0; n < systems; n++)
      expect(links.filter((link) => link.includes(`${n}`)).length).toBeGreaterThanOrEqual(wanted)
    expect(links.length).toBeLessThanOrEqual(Math.max(systems - 1, Math.ceil((systems * wanted) / 2)) + 2)
  }
  const met = new Map()
  for (const key of keys(all.flat())) met.set(key, (met.get(key) ?? 0) + 1)
  expect(met.size).toBe((systems * (systems - 1)) / 2)
  expect(Math.max(...met.values()) - Math.min(...met.values())).toBeLessThanOrEqual(4)
})

it('gives a newcomer its opponents evenly, adds nothing a second time, and depends on the secret', () => {
  const before = plan(roundsOf(6, 20), 3)
  const after = plan(
    roundsOf(7, 20, (at) => before[at]),
    3,
  )
  const added = after.flatMap((links, at) => links.slice(before[at].length))
  for (let n = 0; n < 6; n++) expect(keys(added).filter((key) => key === `${n},6`)).toHaveLength(10)
  expect(added).toHaveLength(60)
  expect(
    plan(
      roundsOf(7, 20, (at) => after[at]),
      3,
    ),
  ).toEqual(after)
  expect(plan(roundsOf(6, 20), 3, 'y')).not.toEqual(before)
})
