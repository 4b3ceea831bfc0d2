// Each kind of study through page, API and command, in two shapes that the other parts do not have.
import { chromium } from '@playwright/test'
import { median } from '../lib/domain/numbers'
import { findChromium } from '../scripts/chromium'
import { png } from '../tests/support/images'
import { range } from '../tests/support/studies'
import { send, work } from './api'
import { generate } from './data'
import { join, timed, withFolder, withServer } from './harness'

const SHAPES = process.env.BENCH_SHAPE?.split(',') ?? ['100x100', '5000x2']
const SCALE = { id: 'use', prompt: 'How useful?', options: ['1', '2', '3'], values: [1, 2, 3], tolerance: 1 }
const PICTURES = 200
const picture = (n) => `media/${n % PICTURES}.png`

/** `begin` is what an owner does next, and `reviewer` gives the headers of someone who reviews. */
const FEATURES = {
  scale: { study: { rubric: { checks: [SCALE] } } },
  sample: { begin: (server) => server.command('sample', 'bench', '--reviews', '8000') },
  pairs: { study: { rubric: { preferences: [{ id: 'overall', prompt: 'Which is better?' }] } } },
  images: {
    study: { imageOf: picture },
    files: range(PICTURES).map((n) => [picture(n), png(n, 1200, 800)]),
  },
  crowd: {
    begin: (server) => server.command('link', 'create', 'bench', '--seats', '300'),
    async reviewer(browser, link) {
      const page = await browser.newPage()
      await page.goto(`${link}?id=p1`)
      await page.getByRole('button').last().click()
      await page.waitForURL(/review/)
      await page.goto('about:blank')
      const cookies = await page.context().cookies()
      return { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') }
    },
  },
}

async function measure(server, browser, { begin, reviewer }, folder, at) {
  const api = `${server.url}/api/v1`
  const row = {}
  async function time(name, action) {
    let result
    row[name] = Math.round(await timed(async () => (result = await action())))
    return result
  }
  const tokenFor = (role) => server.command('member', 'add', 'bench', `${role}@example.org`, '--role', role, '--token')
  await time('import, command', () => server.command('import', folder))
  const begun = begin && (await time('set up, command', () => begin(server)))
  const token = await (reviewer ? reviewer(browser, begun) : tokenFor('reviewer'))
  await time('first queue, API', () => send(`${api}/studies/bench/queue`, 'POST', token))
  row['review, API'] = +median(await work('review', api, 'bench', token, 40)).toFixed(1)

  const page = await browser.newPage()
  await join(page, server, 'owner')
  await page.goto('about:blank')
  const owner = await tokenFor('owner')
  await send(`${api}/studies/bench/unblindings`, 'POST', owner, { unblind: true })
  await send(`${api}/studies/bench/report`, 'GET', owner)
  await work('review', api, 'bench', token, 1)
  await time('report, API', () => send(`${api}/studies/bench/report`, 'GET', owner))
  for (const name of ['', 'results', 'people'])
    await time(`${name || 'overview'}, page`, () =>
      page.request.get(`${server.url}/studies/bench/${name}`, { failOnStatusCode: true }),
    )
  await time('export, command', () => server.command('export', 'bench', '--out', at('export')))
  await time('freeze, API', () => send(`${api}/studies/bench/releases`, 'POST', owner, { release: 'p1' }))
  return row
}

/** In milliseconds. A shape is questions by systems. */
export async function features() {
  const browser = await chromium.launch({ executablePath: findChromium() })
  const table = {}
  for (const shape of SHAPES)
    for (const [name, feature] of Object.entries(FEATURES)) {
      const [questions, systems] = shape.split('x').map(Number)
      const files = new Map([...generate({ questions, systems, seeds: 1, ...feature.study }), ...(feature.files ?? [])])
      table[`${name} ${shape}`] = await withFolder(files, (folder, at) =>
        withServer((server) => measure(server, browser, feature, folder, at)),
      )
      console.error(name, shape, JSON.stringify(table[`${name} ${shape}`]))
    }
  await browser.close()
  return table
}
