// Work that grows with the study, in passes.
import fs from 'node:fs'
import os from 'node:os'
import { median } from '../lib/domain/numbers'
import { writeFolder } from '../tests/support/program'
import { range } from '../tests/support/studies'
import { send, whileReviewing } from './api'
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
  const [passes, before] = [[], computed(process.pid)]
  for (const _ of range(3)) passes.push(await timed(() => pass(folder)))
  const [one, oneComputed] = [median(passes), (computed(process.pid) - before) / passes.length]
  note('a pass', `${seconds(one)}; computing ${seconds(oneComputed)}`)

  async function step(name, action) {
    const start = computed(server.pid)
    const { ms, longest } = await whileReviewing(api, reviewer, action)
    const computing = ((computed(server.pid) - start) / oneComputed).toFixed(1)
    const waited = `${(longest / one).toFixed(2)} (${seconds(longest)})`
    note(
      name,
      `${(ms / one).toFixed(1)} passes; computing ${computing}; waited ${waited}; load ${os.loadavg()[0].toFixed(1)}`,
    )
  }
  const add = (files, ...options) => server.command('import', files, '--study', 'large', ...options)
  await step('import, with reviews', () => add(folder))
  const owner = await tokenFor('large', 'owner')
  const call = (method, route, body) => () => send(`${api}/studies/large/${route}`, method, owner, body)
  await step('first report', call('GET', 'report'))
  await step('final labels as CSV', () => server.command('export', 'large', '--labels', 'final', '--out', at('l.csv')))
  await step('freeze', call('POST', 'releases', { release: 'p1' }))
  await step('backup', () => server.command('backup', '--out', at('backup')))
  note('memory, at most, so far', memory(server, 'VmHWM'))

  function runBy(maker) {
    const files = [...generate({ questions, systems: 1, seeds: 1, maker })]
    return writeFolder(at(maker), new Map(files.filter(([name]) => /^(runs|answers)/.test(name))))
  }
  const [added, replaced] = [runBy('Quillon'), runBy('Vantor')]
  const reason = 'Scripted.'
  await step('add a system', () => add(added))
  await step('hide a word', call('POST', 'masks', { word: 'umbrella', hide: true }))
  await step('exclude a question', call('POST', 'exclusions', { question: 'q1', reason }))
  await step('replace a run', () => add(replaced, '--replace-runs', reason))
  await step('amend the guidelines', call('PUT', 'settings', { settings: { guidelines: 'Read twice.' }, reason }))
  await step(
    'amend the rubric',
    call('PUT', 'settings', { settings: { rubric: { safety: false } }, reason, reopen: true }),
  )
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
