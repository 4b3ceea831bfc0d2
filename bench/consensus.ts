// Two reviewers with nobody else to ask: one proposes on every dispute, and then the other confirms.
import { median } from '../lib/domain/numbers'
import { work } from './api'
import { generate } from './data'
import { withFolder, withServer } from './harness'

const ENDS = 60

async function measure(server, folder) {
  const api = `${server.url}/api/v1`
  await server.command('import', folder)
  const tokens = []
  for (const name of ['a', 'b'])
    tokens.push(await server.command('member', 'add', 'bench', `${name}@example.org`, '--role', 'reviewer', '--token'))
  for (const token of tokens) await work('review', api, 'bench', token, Infinity)
  const table = {}
  for (const [at, step] of ['proposing', 'confirming'].entries()) {
    const times = await work('resolve', api, 'bench', tokens[at], Infinity)
    const [first, last] = [times.slice(0, ENDS), times.slice(-ENDS)].map((some) => `${median(some).toFixed(1)} ms`)
    table[step] = { disputes: times.length, first, last, longest: `${Math.max(...times).toFixed(0)} ms` }
  }
  return table
}

export const consensus = () =>
  withFolder(generate({ questions: 200, systems: 4, seeds: 1 }), (folder) =>
    withServer((server) => measure(server, folder)),
  )
