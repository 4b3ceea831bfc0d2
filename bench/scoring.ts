import fs from 'node:fs'
import { median } from '../lib/domain/numbers'
import { filesOf, range, rowsIn } from '../tests/support/studies'
import { send } from './api'
import { generate } from './data'
import { command, pass, seconds, timed, withFolder, withServer } from './harness'

const REPEATS = 3

/** 100,000 answers to 1,000 questions, split two ways, since the bootstrap's work grows with the number of systems. */
export async function scoring() {
  const rows = []
  for (const [systems, seeds] of [
    [20, 5],
    [100, 1],
  ])
    await withFolder(generate({ questions: 1000, systems, seeds, reviewed: true }), async (folder, at) => {
      const times = { 0: [], 10_000: [] }
      for (let repeat = 0; repeat < REPEATS; repeat++)
        for (const draws of [0, 10_000]) {
          fs.writeFileSync(`${folder}/study.json`, JSON.stringify({ format: 1, name: 'bench', statistics: { draws } }))
          times[draws].push(await timed(() => command(['score', folder, '--json'])))
        }
      const [without, with10k] = [median(times[0]), median(times[10_000])]
      const freeze = await timed(() =>
        command(['freeze', folder, '--release', 'v1', '--out', at('release'), '--official']),
      )
      const verify = await timed(() => command(['verify', at('release')]))
      rows.push({
        systems,
        seeds,
        'score, no draws': seconds(without),
        '10,000 draws add': seconds(with10k - without),
        freeze: seconds(freeze),
        verify: seconds(verify),
      })
    })
  return rows
}

/** The report through the API on 100,000 reviewed answers, each time after a label has moved one system's figures. */
export function afterLabel() {
  const files = generate({ questions: 1000, systems: 20, seeds: 5, reviewed: true })
  files.set('reviews.jsonl', filesOf({ reviews: rowsIn(files, 'reviews.jsonl').slice(0, -2) }).get('reviews.jsonl'))
  return reportAfterLabels(files)
}

/** The study is called bench, and has one item left to review. */
export function reportAfterLabels(files) {
  return withFolder(files, (folder) =>
    withServer(async (server) => {
      const imported = await timed(() => server.command('import', folder))
      const api = `${server.url}/api/v1`
      const member = (role, n) =>
        server.command('member', 'add', 'bench', `${role}-${n}@example.org`, '--role', role, '--token')
      const [owner, ...reviewers] = [await member('owner', 1), await member('reviewer', 1), await member('reviewer', 2)]
      await send(`${api}/studies/bench/unblindings`, 'POST', owner, { unblind: true })
      const held = []
      for (const token of reviewers) held.push((await send(`${api}/studies/bench/queue`, 'POST', token)).assignments[0])
      const [times, seen] = [[], new Set()]
      for (const round of range(10)) {
        for (const [at, { id, checks }] of held.entries()) {
          const labels = Object.fromEntries(checks.map((check) => [check.id, check.options[round % 2]]))
          await send(`${api}/assignments/${id}/review`, 'PUT', reviewers[at], { labels })
        }
        const read = async () => seen.add(JSON.stringify(await send(`${api}/studies/bench/report`, 'GET', owner)))
        times.push(await timed(read))
      }
      if (seen.size !== 2) throw new Error('The report did not follow the labels.')
      const [first, ...later] = times

      return [
        {
          'a pass': seconds(pass(folder)),
          import: seconds(imported),
          first: seconds(first),
          'after a label': seconds(median(later)),
          slowest: seconds(Math.max(...later)),
        },
      ]
    }),
  )
}
