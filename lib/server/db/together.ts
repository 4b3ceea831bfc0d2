/**
 * Looks a key up at once if no look-up is under way, and otherwise with all that come before that one ends. Either way the
 * database is asked after the call, so nothing is out of date.
 */
export function together<Key, Found>(lookUp: (keys: Key[]) => Promise<Found>): (key: Key) => Promise<Found> {
  let last: Promise<unknown> = Promise.resolve()
  let next: { keys: Key[]; found: Promise<Found> } | undefined
  return (key) => {
    if (!next) {
      const keys: Key[] = []
      next = { keys, found: last.then(() => ((next = undefined), lookUp(keys))) }
      last = next.found.catch(() => undefined)
    }
    next.keys.push(key)
    return next.found
  }
}
