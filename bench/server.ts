import { chromium } from '@playwright/test'
import { median } from '../lib/domain/numbers'
import { findChromium } from '../scripts/chromium'
import { writeFolder } from '../tests/support/program'
import { range } from '../tests/support/studies'
import { rate, send, work } from './api'
import { generate } from './data'
import { join, seconds, timed, withFolder, withServer } from './harness'

const SIZES = { 300: [25, 4, 3], 10_000: [500, 4, 5], 100_000: [1000, 20, 5] }
const REVIEWERS = 16
const PAGES = [
  ...['', 'results', 'results?a=Vantor-1B&b=Vantor-2B', 'agreement', 'judges', 'releases', 'people', 'people/practice'],
  ...['answers', 'answers?status=disputed', 'answers?system=Vantor-1B&metric=recall', 'answers?search=umbrella'],
  ...['questions', 'questions/edit', 'history', 'settings', 'import', 'mine', 'review'],
]

const milliseconds = (ms) => `${ms.toFixed(ms < 20 ? 1 : 0)} ms`

const tokenFor = (server, study, role, name) =>
  server.command('member', 'add', study, `${name}@example.org`, '--role', role, '--token')

async function reviewing({ server, api, answers, note }) {
  const tokens = []
  for (const n of range(REVIEWERS)) tokens.push(await tokenFor(server, 'bench', 'reviewer', `r${n}`))
  const ping = async () => {
    for (let sent = 0; sent < 150; sent++) await send(`${server.url}/api/health`, 'GET', '')
    return range(150)
  }
  const together = (each) => rate(REVIEWERS, (n) => work('review', api, 'bench', tokens[n - 1], each))
  await rate(REVIEWERS, ping)
  await together(Math.min(50, answers / 100))
  note('empty route, a second', await rate(REVIEWERS, ping))
  note(`${REVIEWERS} reviewers, a second`, await together(Math.min(200, answers / 25)))
  note('one review, median', milliseconds(median(await work('review', api, 'bench', tokens[0], 50))))
}

/** The first view of each page, and the median of three more, each after a label has changed the study. */
async function pages({ server, owner, note }, study, label) {
  const open = (page) => owner.get(`${server.url}/studies/${study}/${page}`, { timeout: 0, failOnStatusCode: true })
  const [answer] = /answers\/[0-9a-f-]{36}/.exec(await (await open('answers?page=2')).text())
  for (const page of [...PAGES, answer]) {
    const times = []
    for (const again of range(4)) {
      if (again > 1) await label()
      times.push(await timed(() => open(page)))
    }
    const name = page === answer ? 'one answer' : page || 'overview'
    note(`${study}: ${name}`, `${milliseconds(median(times.slice(1)))} (${milliseconds(times[0])})`)
  }
}

async function measure(server, folder, at, answers, note) {
  const [questions, systems, seeds] = SIZES[answers]
  const api = `${server.url}/api/v1`
  note('import, command', seconds(await timed(() => server.command('import', folder))))
  await reviewing({ server, api, answers, note })

  const browser = await chromium.launch({ executablePath: findChromium() })
  const page = await browser.newPage()
  await join(page, server, 'owner', 'owner')
  await page.goto('about:blank')
  const reviewer = await tokenFor(server, 'bench', 'reviewer', 'steady')
  const bench = { server, owner: page.request, note }
  await pages(bench, 'bench', () => work('review', api, 'bench', reviewer, 1))

  writeFolder(at('reviewed'), generate({ questions, systems, seeds, reviewed: true, disputed: true }))
  await server.command('import', at('reviewed'), '--study', 'reviewed')
  await tokenFor(server, 'reviewed', 'owner', 'owner')
  const adjudicator = await tokenFor(server, 'reviewed', 'adjudicator', 'adjudicator')
  const resolve = (most) => work('resolve', api, 'reviewed', adjudicator, most)
  await resolve(20)
  note('one resolution, median', milliseconds(median(await resolve(30))))
  note('one review beside it, median', milliseconds(median(await work('review', api, 'bench', reviewer, 50))))
  await pages(bench, 'reviewed', () => resolve(1))
  await browser.close()
}

export async function server() {
  const table = {}
  for (const answers of process.env.BENCH_SIZES?.split(',').map(Number) ?? [300, 10_000, 100_000]) {
    const [questions, systems, seeds] = SIZES[answers]
    function note(name, value) {
      table[name] = { ...table[name], [`${answers} answers`]: value }
      console.error(`${answers} ${name}: ${value}`)
    }
    await withFolder(generate({ questions, systems, seeds }), (folder, at) =>
      withServer((running) => measure(running, folder, at, answers, note)),
    )
  }
  return table
}
