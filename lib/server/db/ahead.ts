/** How many the database, on another thread, works on while the caller has one. */
const AHEAD = 4

/** Gives the results in order, and starts each task before those ahead of it are taken. */
export async function* runAhead<Key, T>(keys: Iterable<Key>, task: (key: Key) => Promise<T>): AsyncGenerator<T> {
  const running: Promise<T>[] = []
  try {
    for (const key of keys) {
      running.push(task(key))
      // A failure is met in its turn.
      running.at(-1)!.catch(() => undefined)
      if (running.length > AHEAD) yield running.shift()!
    }
    while (running.length > 0) yield running.shift()!
  } finally {
    await Promise.allSettled(running)
  }
}
