// Uses every operation as a program would that had only the OpenAPI document, and holds each reply against it.
import Ajv from 'ajv/dist/2020.js'
import { pathOf, pictured, png, zipOf } from '../tests/support/images'
import { filesOf, GOOD, human, POOR, sample } from '../tests/support/studies'
import { createFirstAccount, expect, PASSWORD, test } from './support/app'
import { fill } from './support/routes'

const name = 'trial'
const reason = 'A reason.'
const upload = (file, rows) => ({ name: file, mimeType: 'text/plain', buffer: filesOf({ rows }).get('rows.jsonl') })

async function clientOf(url, request) {
  const document = await (await request.get(`${url}/api/v1/openapi.json`)).json()
  const ajv = new Ajv({ strict: false, validateFormats: false })
  const operations = new Map(
    Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [operation.operationId, { path, method, ...operation }]),
    ),
  )
  const unused = new Set(operations.keys())
  const check = (id, schema, value) =>
    expect(ajv.validate({ components: document.components, ...schema }, value) || ajv.errorsText(), id).toBe(true)

  const as =
    (headers) =>
    async (id, input = {}, status = 200) => {
      const { path, method, requestBody, responses } = operations.get(id)
      const body = Object.fromEntries(Object.entries(input).filter(([key]) => !path.includes(`{${key}}`)))
      const json = requestBody?.content['application/json']
      if (json && status === 200) check(id, json.schema, body)
      const sent = json ? { data: body } : requestBody ? { multipart: body } : { params: body }
      const response = await request.fetch(url + fill(path, { name, ...input }), { method, headers, ...sent })
      expect(response.status(), `${id} ${await response.text()}`).toBe(status)
      if (status === 200) unused.delete(id)
      const { content } = responses[status] ?? responses.default
      if (content['*/*']) return response.body()
      check(id, content[response.headers()['content-type']].schema, await response.json())
      return response.json()
    }
  return { as, unused }
}

test('every operation replies as the OpenAPI document says, and the log holds no secret', async ({
  deployedApp: app,
  page,
  newPage,
}) => {
  await createFirstAccount(page, app)
  await page.goto('about:blank')
  const { as, unused } = await clientOf(app.url, page.request)
  const owner = as({})
  for (const id of ['health', 'ready', 'openapi']) await owner(id)

  const folder = sample({ questions: 4, systems: ['Zorvex 1B', 'Quillon 2B', 'Marlow 3B'] })
  await owner('import', { study: name, files: upload('questions.jsonl', folder.questions) })
  await owner('inspect', { study: name, files: upload('table.jsonl', folder.answers) })
  await owner('import', { study: name, files: upload('answers.jsonl', folder.answers) })
  await owner('import', { study: name, files: upload('answers.jsonl', [{ text: 'lantern' }]) }, 422)
  await owner('import', { study: name, files: upload('reviews.jsonl', [human(folder.answers[0], 'dee')]) })
  for (const run of folder.runs) await owner('saveRun', { run })
  await owner('saveSettings', { settings: { review: { guesses: 1 }, statistics: { draws: 200 } } })
  await owner('saveQuestion', { question: { ...folder.questions[1], tags: ['wicks'] } })
  await owner('decideMask', { word: 'Pipkin', hide: true })
  await owner('excludeQuestion', { question: 'q4', reason })
  await owner('withdrawSystem', { system: 'Marlow 3B', reason })
  await owner('invite', { emails: ['late@example.org'], roles: ['reviewer'] })

  const tokens = []
  async function join(who, role) {
    tokens.push(await app.command('member', 'add', name, `${who}@example.org`, '--role', role, '--token'))
    return as({ authorization: `Bearer ${tokens.at(-1)}` })
  }
  const [ann, bob, dee] = [await join('ann', 'reviewer'), await join('bob', 'reviewer'), await join('dee', 'reviewer')]
  const [cy, eve] = [await join('cy', 'adjudicator'), await join('eve', 'adjudicator')]
  // The owner is reviewer-1, and the imported name reviewer-2.
  const [BOB, DEE] = ['reviewer-4', 'reviewer-5']
  await owner('linkReviewer', { member: DEE, imported: 'dee' })

  await owner('addPractice', { question: 'q1', text: 'Trim the wick [S1]. Light it.' })
  await owner('labelPractice', { id: 1, labels: GOOD })
  await owner('importPractice', {
    files: upload('practice.jsonl', [{ question: 'q2', text: 'Trim it [S1].', labels: POOR }]),
  })
  await owner('usePractice', { id: 2, use: 'attention' })
  await owner('removePractice', { id: 2 })
  await ann('attempt', { id: (await ann('practice')).next.id, labels: GOOD })
  for (const member of [BOB, DEE]) await owner('admit', { member })

  const [{ id }] = (await dee('queue')).assignments
  await dee('reviewLater', { id })
  await dee('flag', { id, reason })
  await dee('recuseReview', { id, reason })
  await owner('closeFlag', { id: 1 })
  await owner('freeHolds', { member: DEE })
  await owner('setAside', { member: DEE, reason })
  await owner('setRoles', { member: DEE, roles: ['adjudicator'] })
  await owner('removeMember', { member: DEE })
  await dee('queue', {}, 404)

  for (const [reviewer, labels] of [
    [ann, GOOD],
    [bob, POOR],
  ])
    for (let [next] = (await reviewer('queue')).assignments; next;) {
      const { assignments } = await reviewer('review', { id: next.id, labels, note: 'A private note.' })
      await reviewer('assignment', { id: next.id })
      ;[next] = assignments
    }
  await ann('history')
  await ann('guess', { id: (await ann('guesses')).next.id, guess: 'Zorvex 1B' })
  await eve('recuseDispute', { id: (await eve('disputes')).disputes[0].id, reason })
  await owner('removeMember', { member: 'reviewer-7' })
  await cy('resolveLater', { id: (await cy('disputes')).disputes[0].id })
  for (let [next] = (await cy('disputes')).disputes; next;) {
    const { disputes } = await cy('resolve', { id: next.id, labels: { 'fact:f2': 'conveyed' }, reason })
    await cy('dispute', { id: next.id })
    ;[next] = disputes
  }

  await cy('stage')
  expect(await cy('status')).toMatchObject({ status: 'official', gates: null })
  await cy('finish')
  await owner('agreement')
  await owner('export', {}, 409)
  await owner('unblind', { unblind: true })
  expect(await owner('report')).toMatchObject({ status: 'official', questions: 3 })
  for (const id of ['export', 'exportLabels']) await owner(id, { unblind: true })
  const correction = { system: 'Zorvex 1B', seed: 7717, question: 'q1', checks: ['safety'] }
  await owner('sendBack', { ...correction, reason })
  await owner('cancelSendBack', correction)
  await owner('exportResults')
  const release = { release: 'v1' }
  await owner('freeze', { ...release, official: true })
  await owner('downloadRelease', release)
  expect(await owner('verifyRelease', release)).toMatchObject({ passed: true })
  await owner('withdrawRelease', { ...release, reason })
  await owner('releases')
  await owner('setState', { closed: true })

  const unowned = await app.study()
  await owner('claimStudy', { name: unowned.name })
  await owner('import', {
    study: unowned.name,
    files: { name: 'more.zip', mimeType: 'application/zip', buffer: zipOf(pictured()) },
  })
  expect(await owner('image', { name: unowned.name, image: pathOf(png()).slice(6) })).toEqual(png())
  const link = await owner('createLink', { name: unowned.name, seats: 2 })
  const visitor = await newPage()
  await visitor.goto(`${app.url}${new URL(link.url).pathname}?workerId=lantern`)
  await visitor.getByRole('button', { name: 'Begin' }).click()
  await visitor.waitForURL(/review$/)
  await visitor.close()
  const { people } = await owner('people', { name: unowned.name })
  await owner('forgetBrowser', { name: unowned.name, member: people.at(-1).pseudonym })
  await owner('changeLink', { name: unowned.name, id: link.id, seats: 3 })
  await owner('mixIn', { name: unowned.name, as: 'cover', count: 0 })
  for (const id of ['links', 'exportPeople', 'eraseIds']) await owner(id, { name: unowned.name })
  await owner('deleteStudy', { name: unowned.name, confirm: unowned.name })
  const large = await app.study(sample({ questions: 30 }))
  await owner('claimStudy', { name: large.name })
  expect((await owner('setSample', { name: large.name, reviews: 100 })).size.clusters).toBe(25)
  await owner('studies')
  tokens.push((await owner('createToken', { label: 'mine' })).token)
  await owner('inviteCreator', { email: 'maker@example.org' })
  await owner('setAccount', { id: 2, creates_studies: true })
  await owner('resetLink', { id: 2 })
  // These ids are shown only on the pages.
  for (const [id, path] of [
    ['revokeInvitation', `studies/${name}/people`],
    ['revokeToken', 'account'],
  ]) {
    await page.goto(`${app.url}/${path}`)
    await owner(id, {
      id: /\\"route\\":\\"revoke\w+\\",\\"input\\":\{[^}]*\\"id\\":\\"(\d+)/.exec(await page.content())[1],
    })
  }
  await owner('changePassword', { current: PASSWORD, password: `${PASSWORD} again` })

  expect([...unused]).toEqual([])
  expect(app.output()).toContain('"route":"review","status":200')
  for (const secret of [...tokens, PASSWORD, 'lantern', 'private note']) expect(app.output()).not.toContain(secret)
})
