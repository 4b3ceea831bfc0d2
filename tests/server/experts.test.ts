import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { saveSettings } from '@/lib/server/amend/settings'
import { db } from '@/lib/server/db/database'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { freeHolds, setRoles } from '@/lib/server/people/change-member'
import { personFor } from '@/lib/server/people/credentials'
import { invite } from '@/lib/server/people/invite'
import { redeemLink } from '@/lib/server/people/redeem-link'
import { readOverview } from '@/lib/server/views/overview'
import { takeQueue } from '@/lib/server/work/review-queue'
import { GOOD, POOR, sample } from '../support/studies'
import { createStudy, refusal, withDatabase, worker } from '../support/team'

withDatabase()

const TAGS = [['law'], ['law', 'médecine'], ['médecine'], []]
function tagged(review = {}) {
  const folder = sample({ questions: 4, study: { review } })
  folder.questions.forEach((question, at) => Object.assign(question, { tags: TAGS[at], odd: '\0 \ud800 \\u0000' }))
  return folder
}
const questionsOf = (items) => [...new Set(items.map(({ question }) => Number(/\d+/.exec(question))))].sort()

let invited = 0
async function expert({ name }, role, tags) {
  const { links } = await invite(COMMAND_LINE, {
    name,
    emails: [`expert-${++invited}@example.org`],
    roles: [role],
    tags,
  })
  const { session } = await redeemLink(links[0].url.split('/').at(-1), { name: 'Expert', password: 'a long password' })
  return worker(name, await personFor('session', session))
}
const detailsFor = async ({ actor }, name) => (await readOverview(actor, name)).steps.map(({ detail }) => detail).join()

test('tags choose answers and disputes alike, and the overview names those with too few people', async () => {
  const study = await createStudy(tagged())
  const { name } = study
  const [owner, lawyer, anyone] = [
    await study.join('owner'),
    await expert(study, 'reviewer', ['law']),
    await study.join('reviewer'),
  ]
  expect((await takeQueue(lawyer.actor, study)).progress.left).toBe(4)
  expect(await detailsFor(owner, name)).toMatch(/4 answers need .* too few for .*“médecine” \(2\)/)
  expect(await detailsFor(owner, name)).not.toContain('“law”')
  expect(questionsOf(await lawyer.reviewAll())).toEqual([1, 2])
  await anyone.reviewAll(() => POOR)
  expect(await detailsFor(owner, name)).not.toContain('answers left')

  const doctor = await expert(study, 'adjudicator', ['médecine'])
  expect(questionsOf(await doctor.disputes())).toEqual([2])
  expect(questionsOf(await lawyer.disputes())).toEqual([1])
  await setRoles(COMMAND_LINE, { name, member: doctor.email, roles: ['adjudicator'], tags: ['law'] })
  expect(questionsOf(await doctor.disputes())).toEqual([1, 2])
})

test('changing a member’s tags returns what no longer fits, and changing a question’s takes effect', async () => {
  const folder = tagged()
  const study = await createStudy(folder)
  const { name } = study
  const ann = await study.join('reviewer')
  await ann.queue()
  await setRoles(COMMAND_LINE, { name, member: ann.email, roles: ['reviewer'], tags: ['tax'] })
  expect(await ann.queue()).toEqual([])
  await saveQuestion(COMMAND_LINE, {
    name,
    question: { ...folder.questions[3], tags: ['tax'] },
    reason: 'It is about tax.',
  })
  expect(questionsOf(await ann.reviewAll())).toEqual([4])
})

test('nobody gives more reviews than the cap, and the overview counts on no more', async () => {
  const study = await createStudy(tagged({ max_per_person: 3 }))
  const { name } = study
  const [owner, ann, bob] = [await study.join('owner'), await study.join('reviewer'), await study.join('reviewer')]
  expect(await owner.steps()).toContain('10 reviews are more than the present people may give')
  const old = await ann.queue()
  expect(old).toHaveLength(3)
  await freeHolds(COMMAND_LINE, { name, member: ann.email })
  const done = await ann.reviewAll()
  expect(done).toHaveLength(3)
  for (const one of old.filter(({ id }) => !done.some((other) => other.id === id)))
    expect(await refusal(ann.review(one))).toBe('late')
  expect((await takeQueue(ann.actor, study)).progress).toMatchObject({ done: 3, left: 0 })
  expect(await owner.steps()).toContain('Invite reviewers')

  await bob.queue()
  await saveSettings(COMMAND_LINE, { name, settings: { review: { max_per_person: 1 } }, reason: 'Budget.' })
  expect(await bob.reviewAll()).toHaveLength(1)
})

test('a study with no cap has none in its protocol', async () => {
  const { name } = await createStudy()
  expect((await db().study.findUnique({ where: { name } })).settings).not.toContain('max_per_person')
})

test('two studies’ exports keep their two reviewer-1s apart, each time that they are imported', async () => {
  const exports = []
  for (const system of ['Zorvex 1B', 'Quillon 2B']) {
    const source = await createStudy(sample({ systems: [system] }))
    await (await source.join('reviewer')).reviewAll(() => GOOD)
    exports.push(await source.exported())
  }
  const bare = (files) => new Map([...files].filter(([path]) => /^(answers|runs|reviews)\./.test(path)))
  for (const second of [exports[1], bare(exports[1])]) {
    const merged = await createStudy(exports[0])
    expect((await merged.add(second)).notes.join()).toContain('kept apart: reviewer-1 (')
    for (const again of [...exports, ...exports.map(bare)]) expect((await merged.add(again)).changed).toBe(false)
    const rows = (await merged.rows('reviews')).map(({ system, reviewer }) => `${system} ${reviewer}`)
    expect([...new Set(rows)].sort()).toEqual(['Quillon 2B reviewer-2', 'Zorvex 1B reviewer-1'])
  }
})

test('two studies of one name keep their people apart, and an export that comes home does not', async () => {
  const [first, second] = [await createStudy(), await createStudy()]
  const exports = []
  for (const source of [first, second]) {
    await (await source.join('reviewer')).reviewAll(() => GOOD)
    const files = await source.exported()
    const settings = { ...JSON.parse(Buffer.from(files.get('study.json'))), name: first.name }
    exports.push(files.set('study.json', Buffer.from(JSON.stringify(settings))))
  }
  const merged = await createStudy(exports[0])
  expect((await first.add(await merged.exported())).added.reviews).toBe(0)
  for (const study of [merged, first]) {
    expect((await study.add(exports[1])).notes.join()).toContain('kept apart: reviewer-1 (')
    for (const again of exports) expect((await study.add(again)).changed).toBe(false)
    expect(new Set((await study.rows('reviews')).map(({ reviewer }) => reviewer)).size).toBe(2)
  }
})
