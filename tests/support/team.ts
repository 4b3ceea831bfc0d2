import { afterAll, beforeAll } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { db } from '@/lib/server/db/database'
import { openDatabase } from '@/lib/server/db/open'
import { importStudy } from '@/lib/server/intake/import-study'
import { personFor } from '@/lib/server/people/credentials'
import { addMemberWithToken } from '@/lib/server/people/invite'
import { exportStudy } from '@/lib/server/publish/export-study'
import { readOverview } from '@/lib/server/views/overview'
import { takeDisputes } from '@/lib/server/work/dispute-queue'
import { takeQueue } from '@/lib/server/work/review-queue'
import { submitResolution } from '@/lib/server/work/submit-resolution'
import { submitReview } from '@/lib/server/work/submit-review'
import { emptyDatabase } from './database'
import { unpacked } from './packed'
import { filesOf, GOOD, rowsIn, sample, score } from './studies'

export function withDatabase() {
  let database, close
  beforeAll(async () => {
    database = await emptyDatabase()
    close = await openDatabase(database.location, '.')
  })
  afterAll(async () => {
    await close()
    await database.drop()
  })
}

let made = 0

export function worker(name, actor) {
  const self = {
    actor,
    email: actor.account.email,
    queue: async () => (await takeQueue(actor, { name })).assignments,
    disputes: async () => (await takeDisputes(actor, { name })).disputes,
    review: ({ id }, labels = GOOD, more = {}) => submitReview(actor, { id, labels, ...more }),
    resolve: ({ id }, labels = GOOD, reason = 'Read again.') => submitResolution(actor, { id, labels, reason }),
    steps: async () => (await readOverview(actor, name)).steps.map(({ title }) => title),
    goIdle: () =>
      db().member.updateMany({
        where: { userId: actor.account.id },
        data: { activeAt: new Date(Date.now() - 31 * 60_000) },
      }),
    /** Gives what they were handed, in order. */
    async reviewAll(labelsOf = () => GOOD) {
      const seen = []
      for (let [next] = await self.queue(); next; [next] = (await self.review(next, labelsOf(next))).assignments)
        seen.push(next)
      return seen
    },
  }
  return self
}

/** Imports a study under a new name. */
export async function createStudy(folder = sample(), options) {
  const name = `study-${++made}`
  const add = (more, options = {}) =>
    importStudy(COMMAND_LINE, { files: more instanceof Map ? more : filesOf(more), study: name, ...options })
  const exported = () => unpacked(exportStudy(COMMAND_LINE, { name, unblind: true }))
  return {
    name,
    summary: await add(folder, options),
    add,
    exported,
    rows: async (kind) => rowsIn(await exported(), `${kind}.jsonl`),
    report: async () => score(await exported()),
    join: async (...roles) =>
      worker(
        name,
        await personFor('token', await addMemberWithToken({ name, email: `person-${++made}@example.org`, roles })),
      ),
  }
}

/** The kind of problem that an operation is refused with. */
export const refusal = (promise) =>
  promise.then(
    () => 'not refused',
    (error) => error.kind ?? error,
  )
