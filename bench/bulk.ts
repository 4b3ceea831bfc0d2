// Work that grows with the study, in passes.
import fs from 'node:fs'
import os from 'node:os'
import { median } from '../lib/domain/numbers'
import { writeFolder } from '../tests/support/program'
import { range } from '../tests/support/studies'
import { send, whileReviewing, work } from './api'
import { generate } from './data'
import { memory, pass, seconds, timed, withFolder, withServer } from './harness'

const SYSTEMS = 4

/** The milliseconds that a process has computed for, which other work on the machine changes little. */
export function computed(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')
  return (Number(fields[11]) + Number(fields[12])) * 10
}

async function measure(server, folder, at, questions, note) {
  const api = `${server.url}/api/v1`
  const tokenFor = (study, role) =>
    server.command('member', 'add', study, `${role}@example.org`, '--role', role, '--token')
  // The reviewer is in a small study of their own, which on the embedded database waits like any other.
  await server.command('import', writeFolder(at('small'), generate({ questions: 25, systems: 2, seeds: 1 })))
  const reviewer = await tokenFor('bench', 'reviewer')
  const one = pass(folder)
  note('a pass', seconds(one))

  async function step(name, action) {
    const start = computed(server.pid)
    const { ms, longest } = await whileReviewing(api, reviewer, action)
    const computing = ((computed(server.pid) - start) / one).toFixed(1)
    const waited = `${(longest / one).toFixed(2)} (${seconds(longest)})`
    note(
      name,
      `${(ms / one).toFixed(1)} passes (${seconds(ms)}); computing ${computing}; waited ${waited}; load ${os.loadavg()[0].toFixed(1)}`,
    )
  }
  const add = (files, ...options) => server.command('import', files, '--study', 'large', ...options)
  await step('import, with reviews', () => add(folder))
  const owner = await tokenFor('large', 'owner')
  const call = (method, route, body) => () => send(`${api}/studies/large${route && '/'}${route}`, method, owner, body)
  const download = (route, body) => async () => {
    const headers = { authorization: `Bearer ${owner}` }
    const reply = await fetch(`${api}/studies/large/${route}`, { method: 'POST', headers, body: JSON.stringify(body) })
    if (!reply.ok) throw new Error(await reply.text())
    await reply.body.pipeTo(new WritableStream())
  }
  await call('POST', 'unblindings', { unblind: true })()
  await step('first report', call('GET', 'report'))
  const [adjudicator, reports] = [await tokenFor('large', 'adjudicator'), []]
  for (const _ of range(5)) {
    await work('resolve', api, 'large', adjudicator, 3)
    reports.push(await timed(call('GET', 'report')))
  }
  note('report after three labels', `${(median(reports) / one).toFixed(2)} passes (${seconds(median(reports))})`)
  await step('final labels as CSV, by API', download('export/labels', { set: 'final', format: 'csv' }))
  await step('the same, by command', () => server.command('export', 'large', '--labels', 'final', '--out', at('l.csv')))
  await step('the study folder, by command', () => server.command('export', 'large', '--out', at('exported')))
  await step('freeze', call('POST', 'releases', { release: 'p1' }))
  await step('freeze again', call('POST', 'releases', { release: 'p2' }))
  await step('download the release', download('releases/p2/download', {}))
  await step('backup', () => server.command('backup', '--out', at('backup')))
  note('a pass, again', seconds(pass(folder)))
  note('memory, at most, so far', memory(server, 'VmHWM'))

  function runBy(maker) {
    const files = [...generate({ questions, systems: 1, seeds: 1, maker })]
    return writeFolder(at(maker), new Map(files.filter(([name]) => /^(runs|answers)/.test(name))))
  }
  const [added, replaced] = [runBy('Quillon'), runBy('Vantor')]
  const reason = 'Scripted.'
  await step('add a system', () => add(added))
  await step('first report after the system', call('GET', 'report'))
  await step('hide a word', call('POST', 'masks', { word: 'umbrella', hide: true }))
  await step('exclude a question', call('POST', 'exclusions', { question: 'q1', reason }))
  await step('first report after the exclusion', call('GET', 'report'))
  await step('replace a run', () => add(replaced, '--replace-runs', reason))
  await step('first report after the run', call('GET', 'report'))
  await step('amend the guidelines', call('PUT', 'settings', { settings: { guidelines: 'Read twice.' }, reason }))
  await step('first report after the guidelines', call('GET', 'report'))
  await step(
    'amend the rubric',
    call('PUT', 'settings', { settings: { rubric: { safety: false } }, reason, reopen: true }),
  )
  await step('first report after the rubric', call('GET', 'report'))
  await step('delete the study', call('DELETE', '', { confirm: 'large' }))
  note('memory, at most', memory(server, 'VmHWM'))
}

export async function bulk() {
  const table = {}
  for (const answers of process.env.BENCH_SIZES?.split(',').map(Number) ?? [10_000, 100_000]) {
    const questions = Math.ceil(answers / SYSTEMS)
    function note(name, value) {
      table[name] = { ...table[name], [`${answers} answers`]: value }
      console.error(`${answers} ${name}: ${value}`)
    }
    await withFolder(
      generate({ questions, systems: SYSTEMS, seeds: 1, reviewed: true, disputed: true }),
      (folder, at) => withServer((server) => measure(server, folder, at, questions, note)),
    )
  }
  return table
}
