import { sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { differences } from '../../present/differences'

/** Refuses a save made from an older copy. Sending again what is saved already is no conflict. */
export function refuseStale(was: object | undefined, now: object, wished: object): void {
  if (!was || sameValue(was, now) || sameValue(wished, now)) return
  throw new Problem(
    'stale',
    'This was changed elsewhere since you opened it, so your changes were not saved.',
    differences(was, now).slice(0, 20),
  )
}
