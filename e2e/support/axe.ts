import axe from 'axe-core'
import { expect } from '@playwright/test'

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']

export const WITH_GOOD_PRACTICE = { type: 'tag', values: [...WCAG, 'best-practice'] }

export async function expectNoViolation(page, label, runOnly = { type: 'tag', values: WCAG }) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  const found = await page.evaluate(
    async (options) =>
      (await window.axe.run(options)).violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`),
      ),
    { runOnly, resultTypes: ['violations'] },
  )
  expect.soft(found, label).toEqual([])
}
