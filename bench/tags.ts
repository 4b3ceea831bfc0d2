// What a member's tags cost the hand-out, in the server's own process.
import { median } from '../lib/domain/numbers'
import { COMMAND_LINE } from '../lib/server/access/actor'
import { openDatabase } from '../lib/server/db/open'
import { importStudy } from '../lib/server/intake/import-study'
import { personFor } from '../lib/server/people/credentials'
import { addMemberWithToken } from '../lib/server/people/invite'
import { takeDisputes } from '../lib/server/work/dispute-queue'
import { takeQueue } from '../lib/server/work/review-queue'
import { submitReview } from '../lib/server/work/submit-review'
import { emptyDatabase } from '../tests/support/database'
import { filesOf, GOOD, sample } from '../tests/support/studies'
import { timed } from './harness'

const QUESTIONS = 10_000
const ONE_IN = { half: 2, hundredth: 100, thousandth: 1000, absent: Infinity }
const name = 'bench'

export async function tags() {
  const database = await emptyDatabase()
  const close = await openDatabase(database.location, '.')
  const folder = sample({ questions: QUESTIONS, seeds: [1, 2] })
  folder.questions.forEach((one, at) => (one.tags = Object.keys(ONE_IN).filter((tag) => (at + 1) % ONE_IN[tag] === 0)))
  await importStudy(COMMAND_LINE, { files: filesOf(folder), study: name })
  const people = []
  for (const tag of ['none', ...Object.keys(ONE_IN)]) {
    const member = { name, email: `${tag}@example.org`, roles: ['reviewer'], tags: tag in ONE_IN ? [tag] : [] }
    people.push({ tag, actor: await personFor('token', await addMemberWithToken(member)), times: [], next: undefined })
  }
  // In turns, so that the machine's noise falls on all alike. Someone with nothing left asks for their queue.
  for (let round = 0; round < 36; round++)
    for (const person of people) {
      const { actor, next } = person
      const ask = () => (next ? submitReview(actor, { id: next.id, labels: GOOD }) : takeQueue(actor, { name }))
      person.times.push(await timed(async () => ([person.next] = (await ask()).assignments)))
    }
  const rows = []
  for (const { tag, actor, times } of people)
    rows.push({
      tag,
      'median ms': median(times).toFixed(1),
      'mean ms': (times.slice(1).reduce((a, b) => a + b) / (times.length - 1)).toFixed(1),
      'disputes ms': (await timed(() => takeDisputes(actor, { name, stay: true }))).toFixed(1),
    })
  await close()
  await database.drop()
  return rows
}
