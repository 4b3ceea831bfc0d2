// Whether work grows no faster than the job: the largest study, and one system more.
import fs from 'node:fs'
import { writeFolder } from '../tests/support/program'
import { send } from './api'
import { computed } from './bulk'
import { generate } from './data'
import { command, memory, seconds, timed, withFolder, withServer } from './harness'

const MAKERS = ['Vantor', 'Quillon', 'Zorvex', 'Marlovix']

/** A million reviewed answers, with Node's default heap. `BENCH_SHAPE=4000x250` is 4,000 questions and 250 systems. */
export function million() {
  const [questions, systems] = (process.env.BENCH_SHAPE ?? '250000x4').split('x').map(Number)
  return withFolder(new Map(), async (folder, at) => {
    // In parts, which this process's own heap can hold.
    for (const [part, maker] of MAKERS.entries()) {
      const own = Math.floor((systems + part) / MAKERS.length)
      for (const [name, bytes] of generate({
        questions,
        systems: own,
        seeds: 1,
        reviewed: true,
        disputed: true,
        maker,
      }))
        fs[/^(study|questions)/.test(name) ? 'writeFileSync' : 'appendFileSync'](`${folder}/${name}`, bytes)
    }
    const table = {}
    async function step(name, action, server?) {
      const before = server && computed(server.pid)
      table[name] = { takes: seconds(await timed(action)) }
      if (server)
        Object.assign(table[name], {
          computing: seconds(computed(server.pid) - before),
          memory: memory(server, 'VmHWM'),
        })
      console.error(name, table[name])
    }
    await withServer(async (server) => {
      await step('import', () => server.command('import', folder), server)
      const token = await server.command('member', 'add', 'bench', 'owner@example.org', '--role', 'owner', '--token')
      const api = `${server.url}/api/v1/studies/bench`
      await step('first report', () => send(`${api}/report`, 'GET', token), server)
      await step('freeze', () => send(`${api}/releases`, 'POST', token, { release: 'v1' }), server)
      const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: '{"unblind":true}' }
      const download = async () =>
        fs.promises.writeFile(at('v1.zip'), (await fetch(`${api}/releases/v1/download`, request)).body)
      await step('download', download, server)
    })
    await step('secondread verify', () => command(['verify', at('v1.zip')]))
    await step('secondread score', () => command(['score', folder]))
    return table
  })
}

/** The same 5,000 answers are added to a reviewed study of one system, and to one of twenty. */
export async function adding() {
  const rows = []
  const files = [...generate({ questions: 5000, systems: 1, seeds: 1, maker: 'Quillon' })]
  for (const systems of [1, 20])
    await withFolder(generate({ questions: 5000, systems, seeds: 1, reviewed: true }), (folder, at) =>
      withServer(async (server) => {
        await server.command('import', folder)
        const added = writeFolder(at('added'), new Map(files.filter(([name]) => /^(runs|answers)/.test(name))))
        const before = computed(server.pid)
        const ms = await timed(() => server.command('import', added, '--study', 'bench'))
        rows.push({ answers: systems * 5000, takes: seconds(ms), computing: seconds(computed(server.pid) - before) })
      }),
    )
  return rows
}
