import { schedule } from '../lib/domain/preferences/schedule'
import { drawOf } from '../lib/domain/sample'
import { duels } from '../tests/support/duels'
import { filesOf, range } from '../tests/support/studies'
import { command, seconds, timed, withFolder } from './harness'
import { reportAfterLabels } from './scoring'

/** 50 systems and 100,000 preferences, which a script gave. */
export async function preferences() {
  const systems = range(50).map((at) => `System ${at}`)
  const folder = duels(systems, 667)
  const rounds = folder.questions.map(({ id }) => ({ key: id, systems, links: [], isOpen: true }))
  const scheduled = schedule(rounds, 3, (...about) => drawOf('bench', about.join()))
  const pairs = [...scheduled].flatMap(([{ key }, links]) => links.map(([a, b]) => ({ question: key, a, b })))
  const given = pairs.slice(0, -1).flatMap((pair, at) =>
    ['reviewer-1', 'reviewer-2'].map((reviewer) => {
      const chance = 0.5 + (systems.indexOf(pair.a) - systems.indexOf(pair.b)) / 120
      return {
        ...pair,
        reviewer,
        kind: 'human',
        blind: true,
        labels: { overall: drawOf(reviewer, `${at}`) < chance ? 'a' : 'b' },
      }
    }),
  )
  const files = filesOf({ ...folder, study: { ...folder.study, name: 'bench' }, pairs, preferences: given })
  const [app] = await reportAfterLabels(files)
  const whole = filesOf({ ...folder, preferences: given })
  const score = await withFolder(whole, (path) => timed(() => command(['score', path, '--json'])))
  return [{ preferences: given.length, score: seconds(score), ...app }]
}
