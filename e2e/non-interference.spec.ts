// Two servers start from one backup, and differ only in what a reviewer must not learn. Whatever that person can fetch
// must be the same from both.
import fc from 'fast-check'
import fs from 'node:fs'
import { emptyDatabase } from '../tests/support/database'
import { run, start } from '../tests/support/program'
import { GOOD, judge, POOR, sample } from '../tests/support/studies'
import { button } from './support/actions'
import { expect, test } from './support/app'
import { allThatTheySee, withSystemsSwapped } from './support/two-worlds'

const KINDS = [
  { role: 'owner', hasJudge: true },
  { role: 'owner', reviewed: 6 },
  { role: 'owner', hasJudge: true },
  { role: 'reviewer' },
  { role: 'owner', hasPairs: true, hasJudge: true, reviewed: 6 },
  { role: 'owner', hasCrowd: true, reviewed: 6 },
  { role: 'participant', hasCrowd: true, hasPairs: true, reviewed: 5 },
  // She is unblinded to a sample, which then grows.
  { role: 'owner', hasSample: true, hasJudge: true, reviewed: 6 },
]

const CASES = fc
  .sample(
    fc.record({
      reviewed: fc.integer({ min: 1, max: 6 }),
      hasAdjudicator: fc.boolean(),
      differs: fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }),
    }),
    { seed: 13, numRuns: KINDS.length },
  )
  .map((one, at) => ({ ...one, ...KINDS[at] }))

function folderOf({ hasJudge, hasPairs, hasSample }) {
  const rubric = hasPairs ? { preferences: [{ id: 'overall', prompt: 'Which is better?' }] } : {}
  const study = { format: hasPairs ? 2 : 1, rubric, review: { guesses: 2 } }
  const folder = sample({ questions: hasSample ? 26 : 3, study })
  for (const question of folder.questions.slice(0, 3)) question.tags = [question.id]
  // With no judge, one answer cites twice, so that a count of checks would give it away.
  if (!hasJudge) folder.answers[0].text += ' Mind the glass [S1].'
  return { ...folder, reviews: hasJudge ? folder.answers.map((answer) => judge(answer)) : [] }
}

const OTHERWISE = { ...POOR, 'preference:overall': 'tie' }
const labelsFor = ({ checks }, labels) =>
  Object.fromEntries(checks.map(({ id, options }) => [id, labels[id] ?? options[0]]))

const caller = (request, url, headers) => async (method, route, data) => {
  const response = await request.fetch(`${url}/api/v1/${route}`, { method, data, headers })
  expect(response.status(), `${route} ${await response.text()}`).toBe(200)
  return response.json()
}

async function takePart(page, link, id) {
  await page.goto(`${link}?id=${id}`)
  await button(page, 'Begin').click()
  await page.waitForURL(/\/review$/)
}

/** A study in which the person has reviewed, and another reviewer is about to. */
async function setUp(app, newPage, one) {
  const study = await app.study(folderOf(one))
  const { name } = study
  const link = one.hasCrowd && (await app.command('link', 'create', name, '--seats', '2', '--share', '9'))
  const [page, otherPage] = [await newPage(), await newPage()]
  await (one.role === 'participant' ? takePart(page, link, 'ann') : study.join(page, one.role))
  await page.goto('about:blank')
  const send = caller(page.request, app.url)
  if (one.hasSample) {
    await send('PUT', `studies/${name}/sample`, { reviews: 80 })
    await send('POST', `studies/${name}/unblindings`, { unblind: true })
    await send('PUT', `studies/${name}/sample`, { reviews: 96, reason: 'More time.' })
  }
  const own = (await send('POST', `studies/${name}/queue`)).assignments.slice(0, one.reviewed)
  expect(own).toHaveLength(one.reviewed)
  for (const answer of own) await send('PUT', `assignments/${answer.id}/review`, { labels: labelsFor(answer, GOOD) })
  if (one.hasAdjudicator) await study.script('adjudicator')
  if (link) await takePart(otherPage, link, 'bob')
  await otherPage.goto('about:blank')
  const token =
    !link && (await app.command('member', 'add', name, `other-${name}@example.org`, '--role', 'reviewer', '--token'))
  const other = (url) => caller(otherPage.request, url, token ? { authorization: `Bearer ${token}` } : {})
  const isAllReviewed = one.reviewed === 6 && !one.hasPairs && !one.hasSample
  return { ...one, name, request: page.request, other, own, ids: own.map(({ id }) => id), isAllReviewed }
}

async function reviewAsOther(url, study, mayDiffer) {
  const send = study.other(url)
  const isHidden = ({ answer }) => !study.hasSample || study.own.some((one) => one.answer === answer)
  let { assignments } = await send('POST', `studies/${study.name}/queue`)
  for (let at = 0; assignments[0]; at++) {
    const [next] = assignments
    const labels = labelsFor(next, mayDiffer && isHidden(next) && (study.differs[at] ?? true) ? OTHERWISE : GOOD)
    ;({ assignments } = await send('PUT', `assignments/${next.id}/review`, { labels }))
  }
}

test('swapping systems, or changing others’ labels, changes nothing that a reviewer can fetch', async ({
  freshApp: app,
  newPage,
}) => {
  const studies = []
  for (const one of CASES) studies.push(await setUp(app, newPage, one))
  const backup = app.place()
  await app.command('backup', '--out', backup)
  fs.writeFileSync(backup, withSystemsSwapped(fs.readFileSync(backup)))
  const database = await emptyDatabase()
  expect((await run(['restore', backup], database.env)).status).toBe(0)
  const twin = await start(['serve'], database.env)

  try {
    for (const [at, study] of studies.entries()) {
      const worlds = []
      for (const { url } of [app, twin]) {
        await reviewAsOther(url, study, url === twin.url)
        worlds.push(await allThatTheySee(url, study.request, study))
      }
      for (const [fetched, reply] of Object.entries(worlds[0]))
        expect.soft(worlds[1][fetched], `${JSON.stringify(KINDS[at])} ${fetched}`).toBe(reply)
    }
  } finally {
    await twin.stop()
    await database.drop()
  }
})
