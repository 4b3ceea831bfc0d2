import type { MemberScope } from '../store/scope'

const MOST_KEPT = 1000

interface PerMember<T> {
  get: (scope: MemberScope) => T | undefined
  set: (scope: MemberScope, value: T) => void
}

/** Keeps something from a member's last request for their next, as long as `stateOf` gives the same. It may be lost at any time. */
export function perMember<T>(stateOf: (scope: MemberScope) => unknown): PerMember<T> {
  const kept = new Map<string, { state: string; value: T }>()
  const keyOf = ({ study, member }: MemberScope): string => `${study.secret} ${member.id}`
  return {
    get(scope) {
      const last = kept.get(keyOf(scope))
      return last?.state === JSON.stringify(stateOf(scope)) ? last.value : undefined
    },
    set(scope, value) {
      if (kept.size >= MOST_KEPT) kept.clear()
      kept.set(keyOf(scope), { state: JSON.stringify(stateOf(scope)), value })
    },
  }
}
