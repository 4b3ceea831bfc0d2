import fs from 'node:fs'
import path from 'node:path'
import { execFileSync } from 'node:child_process'
import { afterAll, expect, test } from 'vitest'
import { temporaryFolder } from '../support/database'
import { run, start, writeFolder } from '../support/program'
import { filesOf, GOOD, POOR, reviewed, sample } from '../support/studies'

const root = temporaryFolder()
const at = (name) => path.join(root, name)
const official = writeFolder(at('official'), filesOf(reviewed()))
const unlabelled = writeFolder(at('unlabelled'), filesOf(sample()))
const env = { SECONDREAD_DATA: at('data') }
afterAll(() => fs.rmSync(root, { recursive: true }))

test('score prints the table and the failing gates, and opens no database', async () => {
  const { status, stdout } = await run(['score', 'examples/field-manual'], { SECONDREAD_DATA: at('untouched') })
  expect([status, fs.existsSync(at('untouched'))]).toEqual([0, false])
  expect(stdout).toMatch(/Kestrel 1.5B +91.7%[^]*Every label comes from an AI judge[^]*double_review/)
})

test('freeze prints a digest that verify and sha256sum accept, and gives the same bytes twice', async () => {
  const freeze = (out) =>
    run(['freeze', official, '--release', 'v1', '--out', at(out), '--official'], { SOURCE_DATE_EPOCH: '1700000000' })
  const { stdout: digest } = await freeze('v1')
  expect([(await freeze('again')).stdout, (await freeze('v1')).status]).toEqual([digest, 2])
  fs.writeFileSync(at('v1/.DS_Store'), 'x')
  expect(await run(['verify', at('v1'), '--digest', digest])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/not checked +history[^]*Zorvex 1B +100.0% \(/),
  })
  if (process.platform === 'linux')
    expect(execFileSync('sha256sum', ['-c', 'SHA256SUMS'], { cwd: at('v1') }).toString()).toContain('manifest.json: OK')

  fs.rmSync(at('again/answers.jsonl'))
  fs.symlinkSync(at('v1/answers.jsonl'), at('again/answers.jsonl'))
  expect(await run(['verify', at('again')])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('answers.jsonl has changed'),
  })
})

test('a correction is frozen against a release, and diff says what moved', async () => {
  const worse = writeFolder(at('worse'), filesOf(reviewed({}, ({ question }) => (question === 'q1' ? POOR : GOOD))))
  await run(['freeze', official, '--release', 'a', '--out', at('a')])
  await run(['freeze', worse, '--release', 'b', '--out', at('b'), '--supersedes', at('a'), '--reason', 'Misread.'])
  expect(JSON.parse(fs.readFileSync(at('b/manifest.json'))).supersedes).toMatchObject({
    release: 'a',
    reason: 'Misread.',
  })
  await run(['freeze', worse, '--release', 'c', '--out', at('c'), '--follows', at('a'), '--reason', 'A second look.'])
  expect(fs.readFileSync(at('c/RELEASE.md'), 'utf8')).toMatch(/note: A second look[^]*follows a,[^]*2 labels changed/)
  expect((await run(['diff', at('a'), at('b')])).stdout).toMatch(/Zorvex 1B +Strict pass +100.0% +66.7% +−33.3 points/)
})

test('a failed gate exits with 1 and writes nothing; bad input and usage exit with 2', async () => {
  expect([
    (await run(['freeze', unlabelled, '--release', 'v1', '--out', at('no'), '--official'])).status,
    fs.existsSync(at('no')),
  ]).toEqual([1, false])
  for (const args of [
    ['score', at('absent')],
    ['score'],
    ['nonsense'],
    ['verify', at('absent')],
    ['member', 'add', 'trial', 'a@b.c', '--role', 'king'],
    ['schema', 'x'],
  ])
    expect(await run(args, env), args.join(' ')).toMatchObject({ status: 2, stdout: '' })
})

test('schema describes each file', async () => {
  const schemas = JSON.parse((await run(['schema'])).stdout)
  expect(Object.keys(schemas)).toEqual(
    expect.arrayContaining(['study.json', 'reviews.jsonl', 'report.json', 'manifest.json']),
  )
  expect(schemas['answers.jsonl'].required).toEqual(['system', 'question'])
  expect(schemas['study.json'].required).toEqual(['format', 'name'])
})

test('commands work with or without a server, which keeps its folder to itself and loses nothing when killed', async () => {
  const add = (email, ...more) => run(['member', 'add', 'trial', email, '--role', 'reviewer', ...more], env)
  expect((await run(['import', unlabelled], env)).stdout).toContain('Created trial')
  const together = await Promise.all([add('ann@example.org', '--token'), add('bob@example.org', '--token')])
  expect(together.map(({ stdout }) => /^sr_\S+$/.test(stdout))).toEqual([true, true])

  const server = await start(['serve'], env)
  try {
    expect(await run(['serve', '--port', '0'], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Another process has the data folder'),
    })
    expect(await add('cy@example.org')).toMatchObject({
      stdout: expect.stringContaining(`${server.url}/join/`),
      stderr: expect.stringContaining('only on this machine'),
    })
    expect(await run(['export', 'absent', '--out', at('x')], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no study called'),
    })
    const send = (method, route, body) =>
      fetch(`${server.url}/api/v1/${route}`, {
        method,
        body: JSON.stringify(body),
        headers: { authorization: `Bearer ${together[0].stdout}` },
      })
    const { assignments } = await (await send('POST', 'studies/trial/queue')).json()
    expect((await send('PUT', `assignments/${assignments[0].id}/review`, { labels: GOOD })).status).toBe(200)
  } finally {
    await server.stop('SIGKILL')
  }
  await run(['export', 'trial', '--out', at('export')], env)
  expect(JSON.parse(fs.readFileSync(at('export/reviews.jsonl')))).toMatchObject({
    reviewer: expect.stringMatching(/^reviewer-/),
    labels: GOOD,
  })
})

test('--column can give a column to one of the rubric’s own checks', async () => {
  const study = { rubric: { checks: [{ id: 'tone', prompt: 'How does it sound?', options: ['warm', 'cold'] }] } }
  const folder = writeFolder(at('rated'), filesOf(sample({ study })))
  fs.writeFileSync(at('felt.csv'), 'system,seed,question,reviewer,Felt\nZorvex 1B,7717,q1,ann,tepid\n')
  const given = ['--study', 'rated', '--kind', 'reviews', '--column', 'custom:tone=Felt']
  expect((await run(['import', folder, at('felt.csv'), ...given], env)).stderr).toMatch(/tepid.*warm, cold/)
})

test('links follow AUTH_URL', async () => {
  const server = await start(['serve'], { ...env, AUTH_URL: 'https://review.example.org' })
  await run(['import', official, '--study', 'official'], env)
  const link = await run(['member', 'add', 'official', 'di@example.org', '--role', 'owner'], env)
  expect(await server.stop()).toEqual([0, null])
  expect(server.output()).toMatch(/first account[^]*https:\/\/review.example.org\/join\//)
  expect([
    link.stdout.startsWith('https://review.example.org/join/'),
    link.stderr.includes('only on this machine'),
  ]).toEqual([true, false])
})
