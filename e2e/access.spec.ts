// Calls every page and route as each kind of outsider. A page or route that is missing from these tables fails the first test.
import { filesOf, GOOD, judge, POOR, sample } from '../tests/support/studies'
import { expect, PASSWORD, signIn, test } from './support/app'
import { allPages, allRoutes, fill } from './support/routes'

const EVERYONE = ['reviewer', 'adjudicator', 'stranger', 'nobody']
const SIGNED_IN = ['reviewer', 'adjudicator', 'stranger']
const MEMBERS = ['reviewer', 'adjudicator']
const NONE = []

const PAGES = {
  '/': SIGNED_IN,
  '/account': SIGNED_IN,
  '/accounts': NONE,
  '/join/{secret}': EVERYONE,
  '/new': NONE,
  '/sign-in': EVERYONE,
  '/studies/{name}': MEMBERS,
  '/studies/{name}/adjudicate': MEMBERS,
  '/studies/{name}/agreement': MEMBERS,
  '/studies/{name}/answers': NONE,
  '/studies/{name}/answers/{key}': NONE,
  '/studies/{name}/history': NONE,
  '/studies/{name}/import': NONE,
  '/studies/{name}/judges': NONE,
  '/studies/{name}/mine': MEMBERS,
  '/studies/{name}/people': NONE,
  '/studies/{name}/people/participants': NONE,
  '/studies/{name}/people/practice': NONE,
  '/studies/{name}/questions': NONE,
  '/studies/{name}/questions/edit': NONE,
  '/studies/{name}/releases': NONE,
  '/studies/{name}/results': NONE,
  '/studies/{name}/results/pairs': NONE,
  '/studies/{name}/review': ['reviewer'],
  '/studies/{name}/settings': NONE,
  '/take-part/{secret}': EVERYONE,
}

const STUDY = '/api/v1/studies/{name}'
const reason = { reason: 'Because.' }

// Who gets past authorisation, and a valid body. Ids are those of other people's assignments, tokens and flags.
const ROUTES = {
  ...Object.fromEntries(
    ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => [`${method} /api/{...unknown}`, [NONE]]),
  ),
  'GET /api/health': [EVERYONE],
  'GET /api/ready': [EVERYONE],
  'GET /api/auth/callback/oidc': [NONE],
  'GET /api/v1/openapi.json': [EVERYONE],
  'GET /api/v1/studies': [SIGNED_IN],
  'POST /api/v1/tokens': [SIGNED_IN, { label: 'mine' }],
  'DELETE /api/v1/tokens/{id}': [NONE],
  'PUT /api/v1/password': [SIGNED_IN, { current: PASSWORD, password: PASSWORD }],
  'POST /api/v1/accounts': [NONE, { email: 'new@example.org' }],
  'PATCH /api/v1/accounts/{id}': [NONE, { creates_studies: true }],
  'POST /api/v1/accounts/{id}/reset-link': [NONE],
  'POST /api/v1/imports': [NONE],
  'POST /api/v1/imports/inspection': [NONE],
  [`PUT ${STUDY}/questions`]: [NONE, { question: { id: 'q1', question: 'Mine?' }, ...reason }],
  [`POST ${STUDY}/export/labels`]: [NONE, { unblind: true }],
  [`POST ${STUDY}/export/results`]: [NONE],
  [`POST ${STUDY}/queue`]: [['reviewer']],
  [`POST ${STUDY}/disputes`]: [MEMBERS],
  [`GET ${STUDY}/media/{image}`]: [NONE],
  [`GET ${STUDY}/history`]: [MEMBERS],
  [`GET ${STUDY}/status`]: [MEMBERS],
  [`GET ${STUDY}/stage`]: [MEMBERS],
  [`POST ${STUDY}/agreement`]: [['adjudicator']],
  'GET /api/v1/assignments/{id}': [NONE],
  'PUT /api/v1/assignments/{id}/review': [NONE, { labels: POOR }],
  'POST /api/v1/assignments/{id}/later': [NONE],
  'POST /api/v1/assignments/{id}/recusal': [NONE, reason],
  'POST /api/v1/assignments/{id}/flag': [NONE, reason],
  'GET /api/v1/disputes/{id}': [NONE],
  'PUT /api/v1/disputes/{id}/resolution': [NONE, { labels: POOR, ...reason }],
  'POST /api/v1/disputes/{id}/later': [NONE],
  'POST /api/v1/disputes/{id}/recusal': [NONE, reason],
  [`POST ${STUDY}/guesses`]: [NONE],
  'PUT /api/v1/assignments/{id}/guess': [NONE, { guess: null }],
  [`POST ${STUDY}/practice`]: [['reviewer']],
  [`PUT ${STUDY}/practice/{id}/attempt`]: [NONE, { labels: GOOD }],
  [`POST ${STUDY}/practice-answers`]: [NONE, { question: 'q1', text: 'Mine.' }],
  [`POST ${STUDY}/practice-answers/imports`]: [NONE],
  [`PUT ${STUDY}/practice-answers/{id}`]: [NONE, { labels: GOOD }],
  [`DELETE ${STUDY}/practice-answers/{id}`]: [NONE],
  [`POST ${STUDY}/exclusions`]: [NONE, { question: 'q1', ...reason }],
  [`POST ${STUDY}/members/{member}/set-aside`]: [NONE, reason],
  [`POST ${STUDY}/members/{member}/admission`]: [NONE],
  [`PATCH ${STUDY}`]: [NONE, { closed: true }],
  [`DELETE ${STUDY}`]: [NONE, { confirm: 'trial' }],
  [`POST ${STUDY}/claim`]: [NONE],
  [`PUT ${STUDY}/sample`]: [NONE, { reviews: 100 }],
  [`PUT ${STUDY}/settings`]: [NONE, { settings: { title: 'Mine now' } }],
  [`PUT ${STUDY}/runs`]: [NONE, { run: { system: 'Zorvex 1B', seed: 7717 }, ...reason }],
  [`POST ${STUDY}/withdrawals`]: [NONE, { system: 'Zorvex 1B', ...reason }],
  [`POST ${STUDY}/masks`]: [NONE, { word: 'Trim', hide: true }],
  [`DELETE ${STUDY}/flags/{id}`]: [NONE],
  [`POST ${STUDY}/invitations`]: [NONE, { emails: ['friend@example.org'], roles: ['owner'] }],
  [`DELETE ${STUDY}/invitations/{id}`]: [NONE],
  [`PUT ${STUDY}/members/{member}`]: [NONE, { roles: ['owner'] }],
  [`DELETE ${STUDY}/members/{member}`]: [NONE],
  [`DELETE ${STUDY}/members/{member}/holds`]: [NONE],
  [`POST ${STUDY}/members/{member}/links`]: [NONE, { imported: 'ann' }],
  [`GET ${STUDY}/links`]: [NONE],
  [`POST ${STUDY}/links`]: [NONE, { seats: 1 }],
  [`PATCH ${STUDY}/links/{id}`]: [NONE, { closed: true }],
  [`DELETE ${STUDY}/members/{member}/browser`]: [NONE],
  [`GET ${STUDY}/people`]: [NONE],
  [`POST ${STUDY}/export/people`]: [NONE],
  [`DELETE ${STUDY}/people/ids`]: [NONE],
  [`PUT ${STUDY}/mixed-answers`]: [NONE, { as: 'cover', count: 0 }],
  [`PUT ${STUDY}/practice-answers/{id}/use`]: [NONE, { use: 'attention' }],
  [`GET ${STUDY}/report`]: [NONE],
  [`POST ${STUDY}/corrections`]: [NONE, { system: 'Zorvex 1B', question: 'q1', checks: ['safety'], reason: 'x' }],
  [`DELETE ${STUDY}/corrections`]: [NONE, { system: 'Zorvex 1B', question: 'q1', checks: ['safety'] }],
  [`POST ${STUDY}/finish`]: [MEMBERS],
  [`POST ${STUDY}/unblindings`]: [NONE, { unblind: true }],
  [`POST ${STUDY}/export`]: [NONE, { unblind: true }],
  [`GET ${STUDY}/releases`]: [NONE],
  [`POST ${STUDY}/releases`]: [NONE, { release: 'mine' }],
  [`POST ${STUDY}/releases/{release}/download`]: [NONE, { unblind: true }],
  [`GET ${STUDY}/releases/{release}/verification`]: [NONE],
  [`POST ${STUDY}/releases/{release}/withdrawal`]: [NONE, reason],
}

// Systems, an alias, a seed, telemetry, run details, unknown fields, a file name, and a judge with its note.
const SECRETS = /Zorvex|Quillon|Pipkin|\b7717\b|\b98761\b|revision-4242|private-field|answers\.jsonl|judge-x|judge-note/
const OTHERS_WORK = /other-note|other-reason/

test('the tables cover every page and route, and so does the OpenAPI document', async ({ app, request }) => {
  expect(Object.keys(PAGES).sort()).toEqual(allPages())
  expect(Object.keys(ROUTES).sort()).toEqual(allRoutes())
  const { paths } = await (await request.get(`${app.url}/api/v1/openapi.json`)).json()
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  )
  expect(documented.sort()).toEqual(allRoutes().filter((route) => !/unknown|callback/.test(route)))
})

test('no page or route leaks to, or writes for, someone who should not have it', async ({ freshApp: app, newPage }) => {
  const folder = sample({ questions: 12 })
  const hidden = { origin: 'private-field' }
  folder.runs[0].aliases = ['Pipkin']
  for (const question of folder.questions)
    for (const row of [question, question.evidence[0], question.facts[0]]) Object.assign(row, hidden)
  for (const answer of folder.answers)
    Object.assign(answer, hidden, { text: `<think>Pipkin here</think>I am ${answer.system}. ${answer.text}` })
  const study = await app.study({
    ...folder,
    reviews: folder.answers.map((answer) => judge(answer, GOOD, { note: 'judge-note' })),
  })
  const { name } = study

  const [first, second, settler] = [
    await study.script('reviewer'),
    await study.script('reviewer'),
    await study.script('adjudicator'),
  ]
  let queue = await first.api('POST', `studies/${name}/queue`)
  const assignment = queue.assignments[0].id
  while (queue.assignments[0])
    queue = await first.api('PUT', `assignments/${queue.assignments[0].id}/review`, {
      labels: GOOD,
      note: 'other-note',
    })
  await first.api('POST', `assignments/${assignment}/flag`, { reason: 'other-reason' })
  queue = await second.api('POST', `studies/${name}/queue`)
  for (let done = 0; done < 9; done++)
    queue = await second.api('PUT', `assignments/${queue.assignments[0].id}/review`, { labels: POOR })
  const dispute = (await settler.api('POST', `studies/${name}/disputes`)).disputes[0].id
  await settler.api('PUT', `disputes/${dispute}/resolution`, { labels: GOOD, reason: 'other-reason' })

  const pages = {
    owner: await newPage(),
    reviewer: await newPage(),
    adjudicator: await newPage(),
    stranger: await newPage(),
    nobody: await newPage(),
  }
  for (const role of ['owner', 'reviewer', 'adjudicator']) await study.join(pages[role], role)
  await (await app.study(sample({ systems: ['Elsewhere'], seeds: [1] }))).join(pages.stranger, 'owner')
  for (const page of Object.values(pages)) await page.goto('about:blank')
  const owner = pages.owner.request
  await owner.post(`${app.url}/api/v1/studies/${name}/releases`, { data: { release: 'p1' } })
  const secret = (await app.command('member', 'add', name, 'pending@example.org', '--role', 'reviewer'))
    .split('/')
    .at(-1)
  const key = /answers\/([\da-f-]{36})/.exec(await (await owner.get(`${study.url}/answers`)).text())[1]
  expect(
    await (await owner.get(`${study.url}/results`)).text(),
    'the search for secrets finds them where they belong',
  ).toMatch(SECRETS)

  for (const [who, page, list, action, body] of [
    ['reviewer', 'queue', 'assignments', 'review', { labels: GOOD }],
    ['adjudicator', 'disputes', 'disputes', 'resolution', { labels: GOOD, ...reason }],
  ]) {
    const { request } = pages[who]
    const own = `${app.url}/api/v1/${list}/${(await (await request.post(`${app.url}/api/v1/studies/${name}/${page}`)).json())[list][0].id}`
    for (const response of [
      await request.post(`${own}/later`),
      await request.put(`${own}/${action}`, { data: body }),
      await request.get(own),
      await request.get(`${study.url}/mine`),
    ]) {
      expect(response.status()).toBe(200)
      expect(await response.text()).not.toMatch(
        who === 'reviewer' ? new RegExp(`${SECRETS.source}|${OTHERS_WORK.source}`) : SECRETS,
      )
    }
  }

  const record = async () => (await study.rows('events')).filter(({ type }) => !['exported', 'finished'].includes(type))
  const before = await record()
  const values = {
    name,
    key,
    secret,
    image: `${'0'.repeat(64)}.png`,
    release: 'p1',
    member: 'reviewer-1',
    unknown: 'v9/nothing',
    id: '1',
  }
  for (const who of EVERYONE) {
    const { request } = pages[who]
    const inspect = async (label, response, mayHaveLabels = false) => {
      const seen = (await response.text()) + JSON.stringify(response.headers())
      expect(seen, label).not.toMatch(SECRETS)
      if (!mayHaveLabels) expect(seen, label).not.toMatch(OTHERS_WORK)
      if (!MEMBERS.includes(who)) expect(seen, label).not.toContain('lantern')
    }
    for (const [page, allowed] of Object.entries(PAGES)) {
      const url = app.url + fill(page, values)
      const response = await request.get(url, { maxRedirects: 0 })
      expect(response.status(), `${who} ${page}`).toBe(allowed.includes(who) ? 200 : who === 'nobody' ? 307 : 404)
      await inspect(`${who} ${page}`, response)
      await inspect(`${who} ${page} as a server component`, await request.get(url, { headers: { rsc: '1' } }))
    }
    for (const [route, [allowed, data]] of Object.entries(ROUTES)) {
      const [method, path] = route.split(' ')
      const id = path.includes('/assignments/') ? assignment : path.includes('/disputes/') ? dispute : '1'
      const upload = {
        study: name,
        files: {
          name: 'answers.jsonl',
          mimeType: 'text/plain',
          buffer: filesOf(sample({ seeds: [2] })).get('answers.jsonl'),
        },
      }
      const body = path.includes('/imports')
        ? { multipart: upload }
        : { data: data?.confirm ? { confirm: name } : data }
      const response = await request.fetch(app.url + fill(path, { ...values, id }), { method, ...body })
      const refusal =
        who === 'nobody' && !/unknown|callback/.test(path)
          ? 401
          : who === 'reviewer' && path.endsWith('/agreement')
            ? 409
            : 404
      expect(response.status(), `${who} ${route}`).toBe(allowed.includes(who) ? 200 : refusal)
      await inspect(`${who} ${route}`, response, who === 'adjudicator' && path.endsWith('/disputes'))
    }
  }
  expect(await record()).toEqual(before)
})

test('a cookie does not write for another origin, or after signing out', async ({ app, page }) => {
  const study = await app.study()
  const email = await study.join(page, 'reviewer')
  const queue = `${app.url}/api/v1/studies/${study.name}/queue`
  const statusFrom = async (headers) => (await page.request.post(queue, { headers })).status()
  const sibling = app.url.replace(/\d+$/, '1')
  expect([
    await statusFrom({ origin: app.url }),
    await statusFrom({ origin: sibling }),
    await statusFrom({ origin: 'null' }),
    await statusFrom({ 'sec-fetch-site': 'same-site' }),
  ]).toEqual([200, 403, 403, 403])

  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ')
  await page.goto(`${app.url}/account`)
  await page.getByRole('button', { name: 'Sign out' }).click()
  await page.waitForURL(/sign-in/)
  expect((await fetch(queue, { method: 'POST', headers: { cookie } })).status).toBe(401)

  await page.goto(`${app.url}/sign-in?next=//elsewhere.invalid`)
  await signIn(page, email, 'not the password')
  await expect(page.getByText('That email and password do not match.')).toBeVisible()
  await signIn(page, email.toUpperCase())
  await page.waitForURL(`${app.url}/`)
})
