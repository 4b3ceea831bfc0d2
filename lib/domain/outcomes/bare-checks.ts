import { groupOf, groupsOf, optionsOf, type Check } from '../checks'
import { ensure } from '../collections'
import type { Rubric } from '../settings'
import type { BareCheck } from './table'

type Traits = Pick<BareCheck, 'id' | 'weight' | 'critical' | 'required' | 'isAutomatic' | 'claim'>

const keyOf = ({ id, weight, critical, required, isAutomatic, claim }: Traits): string =>
  `${id}\t${weight}\t${+critical}${+required}${+isAutomatic}${claim}`

/** Gives each check's place in `known`, where it adds those that are new. */
export function checkIndexer(rubric: Rubric, known: BareCheck[]): (check: Check, claims: string[]) => number {
  const [groups, places] = [groupsOf(rubric), new Map(known.map((check, at) => [keyOf(check), at]))]
  return (check, claims) => {
    const { id, kind, fact, citation, scale } = check
    const claim = citation ? claims.indexOf(citation.claim) : -1
    const { weight = 1, critical = false, required = kind !== 'custom' } = fact ?? {}
    const isAutomatic = !!check.automatic
    return ensure(places, keyOf({ id, weight, critical, required, isAutomatic, claim }), () => {
      const [group, options] = [groups.indexOf(groupOf(check)), optionsOf(check, rubric)]
      const values = options.flatMap(({ value }) => value ?? [])
      const best = options.findIndex(({ value }) => value === Math.max(...values))
      const worst = options.findLastIndex(({ value }) => value === Math.min(...values))
      return (
        known.push({
          id,
          kind,
          group,
          options,
          verdicts: [...options],
          mixes: new Map(),
          scale,
          claim,
          best,
          worst,
          isAutomatic,
          weight,
          critical,
          required,
        }) - 1
      )
    })
  }
}
