// What 0.1.0 stored opens whole, and can be carried on to an official release. STORED_FOLDER names another such set.
import fs from 'node:fs'
import path from 'node:path'
import zlib from 'node:zlib'
import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { readReleaseFiles } from '@/lib/folder/disk'
import { ON_POSTGRES } from '../support/database'
import { fresh, installation, send } from '../support/installation'
import { run, start } from '../support/program'

const OWN = 'tests/fixtures/0.1.0'
const FOLDER = process.env.STORED_FOLDER ?? OWN
const state = JSON.parse(fs.readFileSync(`${FOLDER}/state.json`, 'utf8'))

async function command(args, env) {
  const { status, stdout, stderr } = await run(args, env)
  expect(status, stderr + stdout).toBe(0)
  return stdout
}

function unpacked() {
  const cwd = fresh()
  const archive = path.resolve(
    FOLDER,
    fs.readdirSync(FOLDER).find((name) => name.startsWith('data.tar')),
  )
  fs.mkdirSync(cwd)
  if (!archive.endsWith('.br')) execFileSync('tar', ['-xf', archive], { cwd })
  else execFileSync('tar', ['-xf', '-'], { cwd, input: zlib.brotliDecompressSync(fs.readFileSync(archive)) })
  return { SECONDREAD_DATA: path.join(cwd, 'secondread-data') }
}

async function restored() {
  const env = await installation()
  await command(['restore', `${FOLDER}/backup`], env)
  return env
}

const caller = (server, token) => async (method, route, body) => {
  const reply = await send(server, token, method, route, body)
  expect(reply.type, `${route}: ${reply.detail}`).not.toBe('about:blank')
  return reply
}

/** Lists go by id. Intervals and ranks are left out, since the scorer's version 2 changes them. */
const figuresOf = (report) =>
  JSON.parse(JSON.stringify(report), (key, value) => {
    if (['low', 'high', 'slack', 'rank'].includes(key)) return undefined
    if (Array.isArray(value) && value[0]?.id) return Object.fromEntries(value.map((item) => [item.id, item]))
    return typeof value === 'number' ? Number(value.toFixed(8)) : value
  })

const firstOptions = ({ checks }) => Object.fromEntries(checks.map(({ id, options }) => [id, options[0]]))

/** Each labels all that they are handed, until nobody is handed more. Gives what was handed, and to whom. */
async function finish(name, people) {
  const handed = []
  for (let isBusy = true; isBusy;) {
    isBusy = false
    for (const { roles, call, who } of people) {
      const mayReview = roles.some((role) => role !== 'adjudicator')
      const { assignments } = mayReview ? await call('POST', `studies/${name}/queue`) : { assignments: [] }
      const { disputes } = assignments.length ? { disputes: [] } : await call('POST', `studies/${name}/disputes`)
      for (const one of assignments) await call('PUT', `assignments/${one.id}/review`, { labels: firstOptions(one) })
      for (const one of disputes) {
        const { labels = firstOptions(one), reason = 'Read again.' } = one.proposal ?? {}
        await call('PUT', `disputes/${one.id}/resolution`, { labels, reason })
      }
      handed.push(...[...assignments, ...disputes].map((one) => ({ ...one, who, name })))
      isBusy ||= assignments.length + disputes.length > 0
    }
  }
  return handed
}

async function signsIn({ url }, email) {
  const form = new FormData()
  const page = await (await fetch(`${url}/sign-in`)).text()
  for (const [, name, value = ''] of page.matchAll(/<input type="hidden" name="([^"]*)"(?: value="([^"]*)")?/g))
    form.set(name, value.replaceAll('&quot;', '"'))
  form.set('email', email)
  form.set('password', state.password)
  const reply = await fetch(`${url}/sign-in`, {
    method: 'POST',
    body: form,
    redirect: 'manual',
    headers: { origin: url },
  })
  return reply.status === 303
}

/** What only this project's own set is known to hold. */
async function checkOwnSet(server, env) {
  const { ada, ben } = state.tokens
  expect((await run(['export', 'team', '--out', fresh()], env)).stderr).toMatch(/may name people: "email"/)
  const revised = await send(server, ada, 'GET', `assignments/${state.revised}`)
  expect(revised.review.note).toBe('Read again, and revised.')
  expect(await send(server, ben, 'GET', `assignments/${state.locked}`)).toMatchObject({ revisable: false })
  const { disputes } = await send(server, ada, 'POST', 'studies/pair/disputes')
  expect(disputes.find(({ answer }) => answer === state.proposed).proposal.reason).toBe('It says to trim it.')
  expect([await signsIn(server, 'eve@example.org'), await signsIn(server, 'cy@example.org')]).toEqual([true, false])
}

async function carryOn(env) {
  // However long ago they were taken, the holds stand.
  const server = await start(['serve'], { ...env, SECONDREAD_HOLD_MINUTES: '50000000' })
  try {
    const owner = caller(server, state.tokens.owner)
    const [handed, official] = [[], []]
    if (FOLDER === OWN) await checkOwnSet(server, env)
    for (const [name, report] of Object.entries(state.reports)) {
      const before = fresh()
      await command(['export', name, '--out', before], env)
      expect(figuresOf(JSON.parse(await command(['score', before, '--json'])))).toMatchObject(figuresOf(report))
      for (const { release } of (await owner('GET', `studies/${name}/releases`)).releases)
        expect(await owner('GET', `studies/${name}/releases/${release}/verification`)).toMatchObject({ passed: true })
      if (report.gates.some(({ id, passed }) => !passed && !['double_review', 'adjudicated'].includes(id))) continue

      const people = []
      for (const [who, token] of Object.entries(state.tokens)) {
        const call = caller(server, token)
        const { roles } = (await call('GET', 'studies')).studies.find((study) => study.name === name) ?? {}
        if (roles) people.push({ who, call, roles })
      }
      handed.push(...(await finish(name, people)))
      expect(await owner('GET', `studies/${name}/report`), name).toMatchObject({ status: 'official' })
      const { digest } = await owner('POST', `studies/${name}/releases`, { release: 'carried-on', official: true })
      const download = await fetch(`${server.url}/api/v1/studies/${name}/releases/carried-on/download`, {
        method: 'POST',
        headers: { authorization: `Bearer ${state.tokens.owner}` },
        body: '{"unblind": true}',
      })
      const zip = `${fresh()}.zip`
      fs.writeFileSync(zip, Buffer.from(await download.arrayBuffer()))
      await command(['verify', zip, '--digest', digest])
      official.push(zip)
    }
    expect(official).not.toEqual([])
    expect(handed.map(({ id }) => id)).toEqual(expect.arrayContaining(state.held))
    if (FOLDER !== OWN) return
    expect(
      handed.filter(({ name, answer }) => name === 'team' && answer === state.unblinded).map(({ who }) => who),
    ).not.toContain('owner')
    for (const [file, bytes] of await readReleaseFiles(official[0]))
      expect(file + Buffer.from(bytes)).not.toMatch(/dee.doe/i)
  } finally {
    await server.stop()
  }
}

test.skipIf(ON_POSTGRES).each(fs.readdirSync(`${FOLDER}/releases`))('the release %s verifies', async (file) => {
  const digest = state.digests?.[path.parse(file).name]
  await command(['verify', `${FOLDER}/releases/${file}`, ...(digest ? ['--digest', digest] : [])])
})

test.skipIf(ON_POSTGRES)('the data folder is carried on to an official release', () => carryOn(unpacked()))
test('the backup is carried on to an official release', async () => carryOn(await restored()))
