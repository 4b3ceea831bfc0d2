import { Problem } from '../domain/problem'
import type { Settings } from '../domain/settings'

const refusal = (what: string, where: string): Problem =>
  new Problem('invalid', `${where} cannot hold ${what} yet. “secondread score” gives the results of such a folder.`)

/** The app would hand out the wrong work, and a release's pages would not say what the figures are. */
export function refuseOnlyScored({ official }: Settings, where: 'The app' | 'A release'): void {
  if (where === 'A release' && /^custom:|^citation_recall$/.test(official.rank_by))
    throw refusal(`a ranking by ${official.rank_by}`, where)
}
