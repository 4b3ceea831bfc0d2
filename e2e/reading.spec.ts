import { png } from '../tests/support/images'
import { writeFolder } from '../tests/support/program'
import { filesOf, sample } from '../tests/support/studies'
import { answerOn, button, press } from './support/actions'
import { expect, test } from './support/app'

const saying = (...texts) => {
  const folder = sample({ questions: 1, systems: ['Zorvex 1B'], seeds: texts.map((_, at) => at) })
  return { ...folder, answers: folder.answers.map((answer, at) => ({ ...answer, text: texts[at] })) }
}

test('signs stay as written, and formulas are typeset unless that would hide or fetch something', async ({
  app,
  page,
}) => {
  const lines = ['Take 3*2*5 ml if x[0] is in [0, 1] [S1].', '>38 C', '- 2 m', '4. Call __main__ in \\\\host\\dir.']
  const refused = [`\\(\\href{${app.url}/bait}{a}\\)`, '\\(\\def\\a{\\a\\a}\\a\\)', '\\(50% of 8\\)', '\\(\\frac{\\)']
  const folder = saying([...lines, ...refused, 'So \\( \\frac{1}{2} \\).'].join('\n'))
  Object.assign(folder.questions[0], { question: 'Is **this** 2*3*4?', evidence: [{ id: 'S1', text: '$$\\pi r^2$$' }] })
  await (await app.study(folder)).join(page, 'reviewer')
  await expect(page.getByRole('group', { name: 'Evidence' }).locator('math')).toBeVisible()
  await expect(answerOn(page).locator('mfrac')).toBeVisible()
  await expect(answerOn(page).locator('math')).toHaveCount(1)
  for (const line of [...lines, ...refused]) await expect(answerOn(page)).toContainText(line)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Is this 2*3*4?')
  await expect(page.getByRole('group', { name: 'Checks' })).toContainText('Take 3*2*5 ml if x[0] is in [0, 1]')
})

test('a model stuck in a loop does not stop the reviewer', async ({ app, page }) => {
  const units = ['1. ', '*a* ', '[S1]', '\\(\\frac{x}{y}\\) ']
  const folder = saying(...units.map((unit) => unit.repeat(unit.length > 4 ? 2000 : 40_000)))
  const study = await app.study({ ...folder, study: { ...folder.study, rubric: { citations: false } } })
  await study.join(page, 'reviewer')
  for (let done = 0; done < units.length; done++) {
    const sent = page.waitForResponse('**/review')
    await answerOn(page).waitFor()
    await press(page, ['1', '1', '1', 'Enter'])
    await sent
  }
  await expect(page.getByText('4 of 4 done')).toBeVisible()
})

test('earlier turns are folded above the question, and an image can be enlarged', async ({ app, page }) => {
  const study = await app.study(saying('Trim it.'))
  const turns = ['First.', 'Second.', 'Third.', 'Fourth.'].map((text, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    text,
  }))
  const files = filesOf({ questions: [{ ...sample().questions[0], turns, images: ['media/a.png'] }] })
  await app.command('import', writeFolder(app.place(), files.set('media/a.png', png())), '--study', study.name)
  await study.join(page, 'reviewer')
  await expect(page.getByText('Fourth.')).toBeVisible()
  await expect(page.getByText('First.')).toBeHidden()
  await button(page, 'Show 4 earlier turns').click()
  await expect(page.getByText('First.')).toBeVisible()
  await page.getByRole('button', { name: 'Enlarge' }).click()
  await expect(page.getByRole('dialog').getByRole('img')).toHaveJSProperty('naturalWidth', 48)
  await press(page, ['1', 'Escape'])
  await expect(button(page, '3 checks left')).toBeVisible()
})
