import { GOOD, judge, POOR, reviewed, sample } from '../tests/support/studies'
import { answerOn, button, confirm, openTab, press } from './support/actions'
import { expect, test } from './support/app'

test('a long list of people has pages, and a person can be found', async ({ app, page }) => {
  const study = await app.study()
  await study.join(page, 'owner')
  const emails = Array.from({ length: 27 }, (_, at) => `invited-${at}@example.org`)
  await (await study.script('owner')).api('POST', `studies/${study.name}/invitations`, { emails, roles: ['reviewer'] })
  await page.goto(`${study.url}/people`)
  const listed = page.getByRole('group', { name: 'Invitations' }).getByRole('rowheader')
  await expect(listed).toHaveText(emails.slice(0, 25))
  await page.getByRole('link', { name: 'Next' }).click()
  await expect(listed).toHaveText(emails.slice(25))
  await page.getByLabel('Find a person').fill('INVITED-7@')
  await button(page, 'Find').click()
  await expect(listed).toHaveText([emails[7]])
})

test('one edit fills in a system’s disclosures at every seed', async ({ app, page }) => {
  const study = await app.study({ ...sample({ questions: 1, systems: ['Zorvex 1B'], seeds: [1, 2] }), runs: [] })
  await study.join(page, 'owner')
  await page.goto(`${study.url}/settings`)
  await button(page.locator('#runs'), 'Edit').first().click()
  await page.getByLabel('Make the same changes at every seed of Zorvex 1B').check()
  for (const [label, value] of Object.entries({ 'Value 1': 'r7', 'Value 2': 'None.' }))
    await page.getByRole('dialog').getByLabel(label).fill(value)
  await button(page.getByRole('dialog'), 'Save').click()
  await expect(page.getByText('model_revision: r7')).toHaveCount(2)
})

test('settings are forms, and become amendments once review has begun', async ({ app, page }) => {
  const folder = sample({ questions: 1 })
  folder.runs[0] = { system: 'Zorvex 1B', seed: 7717, settings: { threads: 4, name: '7' } }
  const study = await app.study(folder)
  await study.join(page, 'owner')
  await openTab(page, 'Settings')
  const save = async () => {
    await button(page, 'Save settings').click()
    await expect(page.getByText('Saved', { exact: true })).toBeVisible()
  }
  await expect(button(page, 'Add a rating scale')).toBeHidden()
  await page.getByText('Ask reviewers more').click()
  await button(page, 'Add a check').click()
  for (const [label, value] of [
    ['Short name', 'tone'],
    ['What to ask', 'Is it kind?'],
    ['Option 1', 'kind'],
    ['Option 2', 'curt'],
  ])
    await page.getByLabel(label, { exact: true }).fill(value)
  await save()
  await page.getByText('Seeds, conditions and measurements').click()
  await button(page, 'Add a condition').click()
  await page.getByLabel('Field 1').fill('cooled')
  await page.getByLabel('Value 1').fill('true')
  await save()
  await confirm(page, button(page.locator('#runs'), 'Edit').first(), 'Save', {
    'Value 1': '123',
    'Value 2': 'None.',
    'Value 3': 'true',
  })
  expect((await study.rows('runs'))[0]).toEqual({
    ...folder.runs[0],
    model_revision: '123',
    contamination: 'None.',
    cooled: true,
  })

  const { assignments } = await (await study.script('reviewer')).api('POST', `studies/${study.name}/queue`)
  expect(assignments[0].checks.at(-1)).toMatchObject({ id: 'custom:tone', options: ['kind', 'curt'] })
  // This page was drawn before review began.
  await button(page.locator('#runs'), 'Edit').first().click()
  await page.keyboard.type('0')
  const dialog = page.getByRole('dialog')
  await button(dialog, 'Save').click()
  await dialog.getByLabel('Reason for the amendment').fill('A digit was lost.')
  await button(dialog, 'Save').click()
  await expect(dialog).toBeHidden()
  expect(await study.rows('amendments')).toMatchObject([{ reason: 'A digit was lost.' }])
  await page.reload()
  await page.getByLabel('Title', { exact: true }).fill('No amendment')
  await save()
  await page.getByLabel('What reviewers should know').fill('Be strict.')
  await expect(page.getByLabel('Reason for the amendment')).toHaveCount(0)
  await button(page, 'Save settings').click()
  await page.getByLabel('Reason for the amendment').fill('Reviewers asked.')
  await save()
  await openTab(page, 'History')
  await expect(page.getByText('Amendment. Changed the guidelines. Reason: Reviewers asked.')).toBeVisible()
})

test('an owner decides a mask, reads a flag, frees holds, removes someone, closes and deletes', async ({
  app,
  page,
  newPage,
}) => {
  const folder = sample({ questions: 1, systems: ['Osprey 1B'] })
  folder.answers[0].text = 'Osprey suggests trimming [S1].'
  const study = await app.study(folder)
  await study.join(page, 'owner')
  await expect(page.getByText('comes from one system, so reviewers can infer which')).toBeVisible()
  await button(page, 'Hide it').click()
  await expect(page.getByText('Doubtful words')).toBeHidden()

  const reviewer = await newPage()
  await study.join(reviewer, 'reviewer')
  await expect(answerOn(reviewer)).toContainText('[hidden] suggests')
  await press(reviewer, ['f'])
  await reviewer.keyboard.type('Which lantern?\n')
  await expect(button(reviewer, 'Flagged')).toBeVisible()
  await page.reload()
  await expect(page.getByText('The reviewer: Which lantern?')).toBeVisible()
  await button(page, 'Mark as read').click()
  await button(page, 'Free').click()
  await expect(page.getByText(/1 held|Which lantern/)).toHaveCount(0)

  await openTab(page, 'People')
  await confirm(page, button(page.getByRole('row', { name: /The reviewer/ }), 'Remove'), 'Remove')
  await press(reviewer, [...'1111', 'Enter'])
  await expect(reviewer.getByText('This is no longer yours to work on')).toBeVisible()

  await openTab(page, 'Settings')
  await button(page, 'Close review').click()
  await expect(button(page, 'Reopen review')).toBeVisible()
  await confirm(page, button(page, 'Delete'), 'Delete for good', { [`Type ${study.name} to confirm`]: study.name })
  await expect(page.getByText('No studies yet')).toBeVisible()
})

test('a figure opens its answers and labels, after a warning', async ({ app, page }) => {
  const folder = reviewed({ questions: 8 }, ({ system, question }) =>
    system === 'Quillon 2B' && question === 'q5' ? POOR : GOOD,
  )
  const study = await app.study({
    ...folder,
    reviews: [...folder.reviews, ...folder.answers.map((answer) => judge(answer))],
  })
  await study.join(page, 'owner')
  await openTab(page, 'Answers')
  await page.getByRole('searchbox').fill('LANTERN 3')
  await button(page, 'Search').click()
  await expect(page.getByRole('row', { name: /Hidden Hidden/ })).toHaveCount(2)

  await openTab(page, 'Results')
  await expect(page.getByRole('img', { name: /Strict pass against First token. Quillon 2B: 100.0%/ })).toBeVisible()
  await page.getByRole('link', { name: 'Quillon 2B, Strict pass' }).click()
  await expect(page.getByText('This list leaves out the answers that you are blind to')).toBeVisible()
  await confirm(page, button(page, 'Unblind me'), 'Unblind me')
  const worst = page.getByRole('row').nth(1)
  await expect(worst).toContainText(/lantern 5.*Fails/)
  await worst.getByRole('link').click()
  await expect(page.getByRole('listitem').filter({ hasText: 'Light it.' })).toContainText(
    /reviewer-\d: Missing.*judge-x \(judge\): Conveyed/,
  )

  await openTab(page, 'Results')
  await page.getByLabel('System', { exact: true }).selectOption('Quillon 2B')
  await expect(page.getByRole('row', { name: /^Strict pass −12.5 .* 0 7 1$/ })).toBeVisible()
})

test('a bad file is explained on the page, and nothing is stored', async ({ app, page }) => {
  const study = await app.study()
  await study.join(page, 'owner')
  await openTab(page, 'Import')
  const { answers } = sample({ seeds: [2] })
  answers[4].question = 'q9'
  await page.getByLabel('Choose files').setInputFiles(`${app.folder({ answers })}/answers.jsonl`)
  await expect(page.getByText('answers.jsonl:5: question: there is no question "q9"')).toBeVisible()
  expect(await study.rows('answers')).toHaveLength(6)
})
