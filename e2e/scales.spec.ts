import { filesOf, sample } from '../tests/support/studies'
import { answerOn, button, chosen, invite, press } from './support/actions'
import { accept, createFirstAccount, expect, test } from './support/app'

test('a study of ratings is set up without a file, rated by digit with two quotes, and its dispute shows the gap', async ({
  freshApp: app,
  page: owner,
  newPage,
}) => {
  const { questions, answers } = sample({ questions: 1, systems: ['Zorvex 1B'] })
  const files = filesOf({ questions: [{ ...questions[0], facts: [] }], answers })
  await createFirstAccount(owner, app)
  await owner.getByRole('link', { name: 'New study' }).click()
  await owner.getByText('unless you choose otherwise').click()
  await owner.getByRole('radio', { name: /^Ratings/ }).check()
  await button(owner, 'Change the scales or the ranking').click()
  await owner.getByLabel('Rank by').selectOption('Faithfulness')
  await owner.getByRole('group', { name: 'clarity' }).getByLabel('Offer “not applicable”').check()
  await button(owner, 'Use these scales').click()
  await owner
    .getByLabel('Choose files')
    .setInputFiles([...files].map(([name, buffer]) => ({ name, mimeType: 'text/plain', buffer })))
  await button(owner, 'Import').click()
  await owner.waitForURL(/\/studies\//)
  await expect(owner.getByText('no facts')).toHaveCount(0)

  const [ann, bob] = await invite(owner, ['ann@example.org', 'bob@example.org'])
  for (const [link, keys] of [
    [ann, ['q', 'Enter', 'q', 'ArrowDown', 'Enter', ...'146']],
    [bob, '456'],
  ]) {
    const page = await newPage()
    await accept(page, link, 'A reviewer')
    await expect(page.getByText('Gives all that was needed')).toBeVisible()
    await press(page, keys)
    await expect(chosen(page)).toHaveText([/[14]/, /[45]/, /Not applicable/])
    await press(page, ['Enter'])
    await expect(page.getByText('No answers are left for you')).toBeVisible()
  }

  const cy = await newPage()
  await accept(cy, (await invite(owner, ['cy@example.org'], 'Adjudicator'))[0], 'Cy')
  await expect(cy.getByText('3 apart, on a scale from 1 to 5. Up to 1 counts as agreeing.')).toBeVisible()
  await expect(cy.getByText('Faithfulness: mean 4.5 · Clarity: Not applicable')).toBeVisible()
  await expect(answerOn(cy).locator('mark').first()).toContainText('Trim the wick')
  await expect(answerOn(cy).locator('mark').last()).toContainText('Then light it')

  // An overruled mean can be taken back in a revision.
  const rating = (prompt, option) => button(cy.getByRole('group', { name: prompt }), option)
  await press(cy, 'a')
  await rating('How closely', '2').click()
  await rating('How well', '3').click()
  await cy.getByLabel('Reason').fill('Read again.')
  await cy.getByRole('button', { name: /^Resolve/ }).click()
  const revise = async () => {
    await cy.getByRole('link', { name: 'My work' }).first().click()
    await cy.locator('a[href*="adjudicate?open"]').click()
  }
  await revise()
  await button(cy, 'Keep the mean').click()
  await cy.getByRole('button', { name: /^Save revision/ }).click()
  await revise()
  await expect(cy.getByText('Faithfulness: mean 4.5')).toBeVisible()
})
