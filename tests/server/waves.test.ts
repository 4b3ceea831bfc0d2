import { expect, test } from 'vitest'
import { drawOf, waveAt } from '@/lib/domain/sample'
import { db } from '@/lib/server/db/database'
import { readMigrations, rowChangesOf } from '@/lib/server/db/migrate'
import { ownSeed, secretShare } from '@/lib/server/store/order'
import { GOOD, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const idOf = ({ question }) => `q${/\d+/.exec(question)[0]}`

async function wavesOf({ name }) {
  const study = await db().study.findUnique({ where: { name } })
  return (assignment) => waveAt(drawOf(ownSeed(study), idOf(assignment)), study.waves)
}

async function review(person, most) {
  const seen = []
  for (
    let [next] = await person.queue();
    next && seen.length < most;
    [next] = (await person.review(next, GOOD)).assignments
  )
    seen.push(next)
  return seen
}

test('reviewers go through the same waves, each in their own order, and come back for what an idle one held', async () => {
  const study = await createStudy(sample({ questions: 80, systems: ['Zorvex 1B'] }))
  const [ann, bob, cat] = [await study.join('reviewer'), await study.join('reviewer'), await study.join('reviewer')]
  const waveOf = await wavesOf(study)
  const first = await ann.reviewAll()
  expect(first.map(waveOf)).toEqual(first.map(waveOf).toSorted())
  expect(new Set(first.map(waveOf)).size).toBe(4)

  const held = (await cat.queue()).map(idOf)
  await cat.goIdle()
  const early = first.filter((one) => waveOf(one) < 2).map(idOf)
  const second = (await review(bob, early.length)).map(idOf)
  expect(second).toEqual(expect.arrayContaining(held))
  expect(second.toSorted()).toEqual(early.toSorted())
  expect(second).not.toEqual(early)
})

test('the questions of one cluster come in each reviewer’s own order', async () => {
  const folder = sample({ questions: 12, systems: ['Zorvex 1B'] })
  const study = await createStudy({ ...folder, questions: folder.questions.map((one) => ({ ...one, cluster: 'all' })) })
  const orderOf = async () => (await (await study.join('reviewer')).reviewAll()).map(idOf)
  expect(await orderOf()).not.toEqual(await orderOf())
})

test('a study from 0.1.0 gets the waves that a new one would', async () => {
  const folder = sample({ questions: 70, systems: ['Zorvex 1B'] })
  Object.assign(folder.questions[0], { cluster: 'é \\u0000', note: '\0 \ud800 \\' })
  const { name } = await createStudy(folder)
  const read = () =>
    db().study.findUnique({
      where: { name },
      select: { waves: true, secret: true, twinSets: { include: { question: true }, orderBy: { id: 'asc' } } },
    })
  const fresh = await read()
  await db().study.update({ where: { name }, data: { waves: 1 } })
  for (const { id, question } of fresh.twinSets)
    await db().twinSet.update({ where: { id }, data: { draw: 0, ring: secretShare(fresh.secret, question.name) } })
  await db().$executeRawUnsafe(rowChangesOf(readMigrations('.').find((one) => one.name.endsWith('_waves')))[0])
  const rounded = (study) => JSON.stringify(study, (key, value) => (key === 'ring' ? value.toFixed(12) : value))
  expect(rounded(await read())).toBe(rounded(fresh))
})
