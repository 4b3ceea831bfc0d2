// Two servers start from one backup, and differ only in what a reviewer must not learn. Whatever that person can fetch
// must be the same from both.
import fc from 'fast-check'
import fs from 'node:fs'
import zlib from 'node:zlib'
import { emptyDatabase } from '../tests/support/database'
import { run, start } from '../tests/support/program'
import { GOOD, judge, POOR, sample } from '../tests/support/studies'
import { expect, test } from './support/app'
import { allPages, allRoutes, fill } from './support/routes'

const CASES = fc
  .sample(
    fc.record({
      reviewed: fc.integer({ min: 1, max: 6 }),
      hasAdjudicator: fc.boolean(),
      differs: fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }),
    }),
    { seed: 13, numRuns: 4 },
  )
  .map((one, at) => ({
    ...one,
    role: at === 3 ? 'reviewer' : 'owner',
    hasJudge: at % 2 === 0,
    reviewed: at === 1 ? 6 : one.reviewed,
  }))

function folderOf({ hasJudge }) {
  const folder = sample({ study: { review: { guesses: 2 } } })
  for (const question of folder.questions) question.tags = [question.id]
  // With no judge, one answer cites twice, so that a count of checks would give it away.
  if (!hasJudge) folder.answers[0].text += ' Mind the glass [S1].'
  return { ...folder, reviews: hasJudge ? folder.answers.map((answer) => judge(answer)) : [] }
}

const labelsFor = ({ checks }, labels) =>
  Object.fromEntries(checks.map(({ id, options }) => [id, labels[id] ?? options[0]]))

/** Gives each study's first question's two answers to each other's systems. */
function withSystemsSwapped(backup) {
  const lines = zlib
    .gunzipSync(backup)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const answers = lines
    .flatMap(({ table, rows }) => (table === 'Answer' ? rows : []))
    .filter(({ name }) => name.endsWith('\tq1'))
  for (const studyId of new Set(answers.map((answer) => answer.studyId))) {
    const [a, b] = answers.filter((answer) => answer.studyId === studyId)
    const [textA, textB] = [a, b].map(({ row }) => JSON.parse(row).text)
    ;[a.twinSetId, b.twinSetId] = [b.twinSetId, a.twinSetId]
    ;[a.row, b.row] = [a.row.replace(textA, textB), b.row.replace(textB, textA)]
  }
  return zlib.gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
}

const withoutNoise = (text, url) => text.replaceAll(url, '').replace(/\d{4}-\d\d-\d\dT[\d:.]+Z|\b[0-9a-f]{64}\b/g, '')

/** A page streams its parts as they are ready, and numbers them so. */
const inAnyOrder = (html) =>
  html.replace(/<script.*?<\/script>/gs, '').concat(
    html
      .match(/[A-Z][a-z]+|\d+\.\d+|:\d+[,}]/g)
      .sort()
      .join(' '),
  )

async function allThatTheySee(url, request, { name, ids }) {
  const seen = {}
  const look = async (method, path, data) => {
    const response = await request.fetch(url + path, { method, data })
    const text = withoutNoise(await response.text(), url)
    seen[`${method} ${path}`] = `${response.status()} ${text.startsWith('<!DOCTYPE') ? inAnyOrder(text) : text}`
    return text
  }
  const [api, pages] = [`/api/v1/studies/${name}`, `/studies/${name}`]
  await look('POST', `${api}/releases`, { release: 'p1', preview: true })
  await look('POST', `${api}/queue`)
  await look('POST', `${api}/disputes`, { stay: true })
  for (const download of ['export', 'export/labels', 'export/results', 'releases/p1/download'])
    await look('POST', `${api}/${download}`, {})
  const keys = new Set((await look('GET', `${pages}/answers`)).match(/(?<=answers\/)[0-9a-f-]{36}/g))
  for (const key of keys) await look('GET', `${pages}/answers/${key}`)
  for (const page of allPages().filter((one) => one.startsWith('/studies/') && !one.includes('{key}')))
    await look('GET', fill(page, { name }))
  for (const query of [
    'answers?status=disputed',
    'answers?group=facts',
    'answers?system=Zorvex+1B&group=safety&option=safe',
    'answers?system=Zorvex+1B&metric=recall',
    'answers?judge=judge-x&group=facts&truth=missing&label=conveyed',
    'history?labels=yes',
  ])
    await look('GET', `${pages}/${query}`)
  for (const id of ids) await look('GET', `/api/v1/assignments/${id}`)
  // Once every review is in, asking for the report ends their reviewing.
  const reads = allRoutes().filter(
    (route) => route.startsWith('GET /api/v1/studies/') && !(route.endsWith('/report') && ids.length === 6),
  )
  for (const route of reads) await look('GET', fill(route.slice(4), { name, release: 'p1' }))
  expect(JSON.parse(await look('GET', `${api}/stage`)).stage).toBe('reviewing')
  return seen
}

test('swapping systems, or changing others’ labels, changes nothing that a reviewer can fetch', async ({
  freshApp: app,
  newPage,
}) => {
  const studies = []
  for (const one of CASES) {
    const study = await app.study(folderOf(one))
    const page = await newPage()
    await study.join(page, one.role)
    await page.goto('about:blank')
    const send = async (method, route, data) =>
      (await page.request.fetch(`${app.url}/api/v1/${route}`, { method, data })).json()
    const own = (await send('POST', `studies/${study.name}/queue`)).assignments.slice(0, one.reviewed)
    for (const answer of own) await send('PUT', `assignments/${answer.id}/review`, { labels: labelsFor(answer, GOOD) })
    if (one.hasAdjudicator) await study.script('adjudicator')
    const token = await app.command(
      'member',
      'add',
      study.name,
      `other-${study.name}@example.org`,
      '--role',
      'reviewer',
      '--token',
    )
    studies.push({ ...one, name: study.name, request: page.request, token, ids: own.map(({ id }) => id) })
  }
  const backup = app.place()
  await app.command('backup', '--out', backup)
  fs.writeFileSync(backup, withSystemsSwapped(fs.readFileSync(backup)))
  const database = await emptyDatabase()
  expect((await run(['restore', backup], database.env)).status).toBe(0)
  const twin = await start(['serve'], database.env)

  try {
    for (const study of studies) {
      const worlds = []
      for (const { url } of [app, twin]) {
        const send = async (method, route, body) =>
          (
            await fetch(`${url}/api/v1/${route}`, {
              method,
              body: JSON.stringify(body),
              headers: { authorization: `Bearer ${study.token}` },
            })
          ).json()
        for (const [at, answer] of (await send('POST', `studies/${study.name}/queue`)).assignments.entries())
          await send('PUT', `assignments/${answer.id}/review`, {
            labels: labelsFor(answer, url === twin.url && (study.differs[at] ?? true) ? POOR : GOOD),
          })
        worlds.push(await allThatTheySee(url, study.request, study))
      }
      for (const [fetched, reply] of Object.entries(worlds[0])) expect(worlds[1][fetched], fetched).toBe(reply)
    }
  } finally {
    await twin.stop()
    await database.drop()
  }
})
