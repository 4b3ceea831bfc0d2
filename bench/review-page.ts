import { chromium } from '@playwright/test'
import { gzipSync } from 'node:zlib'
import { percentiles, sum } from '../lib/domain/numbers'
import { findChromium } from '../scripts/chromium'
import { generate } from './data'
import { join, withFolder, withServer } from './harness'

const ANSWERS = 60
/** Far faster than anyone reads, but not so fast that a slow line could never keep up. */
const KEY_GAP_MS = 60

/** From the key's own timestamp to the end of the first frame that has the next answer in it. */
function watchEnter() {
  const answer = () => document.querySelector('[aria-label=Answer]')?.textContent
  window.waits = []
  addEventListener(
    'keydown',
    ({ key, timeStamp }) => {
      if (key !== 'Enter') return
      const before = answer()
      const afterPaint = new MessageChannel()
      afterPaint.port1.onmessage = () => window.waits.push(performance.now() - timeStamp)
      const look = () =>
        answer() && answer() !== before ? afterPaint.port2.postMessage(0) : requestAnimationFrame(look)
      requestAnimationFrame(look)
    },
    true,
  )
}

async function measure(browser, server, latency) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await join(page, server, 'reviewer')
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Network.enable')
  await devtools.send('Network.clearBrowserCache')
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency,
    downloadThroughput: -1,
    uploadThroughput: -1,
  })
  await page.reload({ waitUntil: 'networkidle' })
  await page.evaluate('window.__name = (value) => value')
  await page.evaluate(watchEnter)

  let requests = 0
  page.on('request', () => requests++)
  for (let done = 1; done <= ANSWERS; done++) {
    await page.keyboard.type('121111\n', { delay: KEY_GAP_MS })
    await page.waitForFunction((count) => window.waits.length === count, done)
  }
  await page.getByText('All saved').waitFor()
  const [median, p95] = percentiles(await page.evaluate('window.waits'), [0.5, 0.95])
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.includes('.js'))
      .map(({ name }) => name),
  )
  // A server that only this machine can reach compresses nothing.
  const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length))
  await page.close()
  return {
    'network delay': `${latency} ms`,
    'Enter to next, median': `${median.toFixed(1)} ms`,
    '95th percentile': `${p95.toFixed(1)} ms`,
    'requests per answer': (requests / ANSWERS).toFixed(2),
    script: `${Math.round(sum(sizes) / 1000)} kB`,
  }
}

export const reviewPage = () =>
  withFolder(generate({ questions: 25, systems: 4, seeds: 3 }), (folder) =>
    withServer(async (server) => {
      await server.command('import', folder)
      const browser = await chromium.launch({ executablePath: findChromium() })
      const rows = [await measure(browser, server, 0), await measure(browser, server, 300)]
      await browser.close()
      return rows
    }),
  )
