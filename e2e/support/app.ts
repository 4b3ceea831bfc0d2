import { test as base, expect } from '@playwright/test'
import fs from 'node:fs'
import path from 'node:path'
import { sendToServer } from '../../lib/cli/relay'
import { readStudyFiles } from '../../lib/folder/disk'
import { emptyDatabase, ON_POSTGRES, temporaryFolder } from '../../tests/support/database'
import { unpacked } from '../../tests/support/packed'
import { run, start, writeFolder } from '../../tests/support/program'
import { filesOf, GOOD, rowsIn, sample } from '../../tests/support/studies'
import { startBehindProxy } from './proxy'

export const PASSWORD = 'a long enough password'

async function startApp(use, serve = (env) => start(['serve'], env)) {
  const database = await emptyDatabase()
  const scratch = temporaryFolder()
  const server = await serve(database.env)
  let made = 0
  const place = () => path.join(scratch, `place-${++made}`)
  const command = async (...args) => {
    const { status, stdout, stderr } = await run(args, database.env)
    expect(status, stderr + stdout).toBe(0)
    return stdout
  }
  // Setting a study up takes many commands. Where the server has a relay, they go to it without a process each.
  const relay = async (name, input) => (await sendToServer(database.location.folder, { name, input }, () => {})).value
  const setUp = ON_POSTGRES
    ? {
        importStudy: (study, files) => command('import', writeFolder(place(), files), '--study', study),
        invite: (name, email, role) => command('member', 'add', name, email, '--role', role),
        token: (name, email, role) => command('member', 'add', name, email, '--role', role, '--token'),
        async exported(name) {
          const folder = place()
          await command('export', name, '--out', folder)
          return readStudyFiles(folder)
        },
      }
    : {
        importStudy: (study, files) => relay('importStudy', { study, files }),
        invite: async (name, email, role) =>
          (await relay('invite', { name, emails: [email], roles: [role] })).links[0].url,
        token: (name, email, role) => relay('addMemberWithToken', { name, email, roles: [role] }),
        exported: (name) => unpacked(relay('exportStudy', { name })),
      }
  const withToken = (token) => async (method, route, body) => {
    const response = await fetch(`${server.url}/api/v1/${route}`, {
      method,
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${token}` },
    })
    expect(response.status).toBe(200)
    return response.json()
  }

  await use({
    url: server.url,
    setupLink: () => /\S+\/join\/\S+/.exec(server.output())[0],
    output: server.output,
    command,
    place,
    folder: (rows) => writeFolder(place(), filesOf(rows)),
    async study(rows = sample()) {
      const name = `study-${++made}`
      await setUp.importStudy(name, filesOf(rows))
      const newAddress = () => `person-${++made}@example.org`
      return {
        name,
        url: `${server.url}/studies/${name}`,
        /** Makes an account in this page, by invitation. */
        async join(page, role) {
          const email = newAddress()
          await accept(page, await setUp.invite(name, email, role), `The ${role}`)
          return email
        },
        /** A member who works by token. */
        async script(role) {
          const api = withToken(await setUp.token(name, newAddress(), role))
          const reviewAll = async (labelsOf = () => GOOD) => {
            for (let [next] = (await api('POST', `studies/${name}/queue`)).assignments; next;)
              [next] = (await api('PUT', `assignments/${next.id}/review`, { labels: labelsOf(next) })).assignments
          }
          return { api, reviewAll }
        },
        async rows(kind) {
          const [files, file] = [await setUp.exported(name), `${kind}.jsonl`]
          return files.has(file) ? rowsIn(files, file) : []
        },
      }
    },
  })
  await server.stop()
  await database.drop()
  fs.rmSync(scratch, { recursive: true })
}

export const test = base.extend({
  /** One server for many tests, each with studies and accounts of its own. */
  app: [({}, use) => startApp(use), { scope: 'worker', timeout: 120_000 }],
  /** A new installation, with no account yet. */
  freshApp: ({}, use) => startApp(use),
  /** The same, behind a TLS proxy. */
  deployedApp: ({}, use) => startApp(use, startBehindProxy),
  /** Opens another person's browser. An uncaught error in any page fails the test. */
  newPage: async ({ browser }, use) => {
    const errors = []
    const contexts = []
    await use(async (options = {}) => {
      const context = await browser.newContext({ ignoreHTTPSErrors: true, ...options })
      context.on('weberror', (error) => errors.push(error.error().message))
      contexts.push(context)
      return context.newPage()
    })
    await Promise.all(contexts.map((context) => context.close()))
    expect(errors).toEqual([])
  },
  page: async ({ newPage }, use) => use(await newPage()),
})

export async function accept(page, link, name) {
  await page.goto(link)
  await page.getByLabel('Name').fill(name)
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Join' }).click()
  await page.waitForURL(/\/studies\//)
}

export async function createFirstAccount(page, app) {
  await page.goto(app.setupLink())
  await page.getByLabel('Name').fill('Mara Maintainer')
  await page.getByLabel('Email').fill('mara@example.org')
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await expect(page.getByText('No studies yet')).toBeVisible()
}

export async function signIn(page, email, password = PASSWORD) {
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(password)
  await page.getByRole('button', { name: 'Sign in' }).click()
}

export { expect }
