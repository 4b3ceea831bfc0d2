import { GOOD, POOR, sample } from '../tests/support/studies'
import { answerOn, button, confirm, finish, openTab, press, reviewOne, reviewToTheEnd } from './support/actions'
import { expect, test } from './support/app'

async function scripted(study, labels, more = {}) {
  const script = await study.script('reviewer')
  let queue = await script.api('POST', `studies/${study.name}/queue`)
  while (queue.assignments[0])
    queue = await script.api('PUT', `assignments/${queue.assignments[0].id}/review`, { labels, ...more })
}

test('a new reviewer practises, keeps their labels and explanations, has two tries, and is told the outcome', async ({
  app,
  page: owner,
  newPage,
}) => {
  const study = await app.study(sample({ study: { review: { pass_mark: 0.9 } } }))
  await study.join(owner, 'owner')
  await openTab(owner, 'People')
  await owner.getByRole('link', { name: 'Practice round' }).click()
  await owner.getByLabel('Answer', { exact: true }).fill('Just trim the wick [S1].')
  await button(owner, 'Add').click()
  await button(owner, 'Give labels').click()
  await answerOn(owner).waitFor()
  await press(owner, ['1', 'n'])
  await owner.keyboard.type('It never says to light it.')
  await press(owner, ['Enter', '2', '1', '1', 'Enter'])
  await expect(owner.getByText('In the round')).toBeVisible()

  const reviewer = await newPage()
  await study.join(reviewer, 'reviewer')
  await expect(reviewer.getByText('Practice 1 of 1')).toBeVisible()
  await press(reviewer, '11')
  await reviewer.reload()
  await expect(button(reviewer, '2 checks left')).toBeVisible()
  await press(reviewer, [...'11', 'Enter'])
  await expect(reviewer.getByText('3 of 4 right')).toBeVisible()
  await press(reviewer, ['Enter'])
  await reviewer.reload()
  await expect(reviewer.getByText('You chose “Conveyed”. It never says to light it.')).toBeVisible()
  await expect(reviewer.getByText('You have one more try')).toBeVisible()
  await press(reviewer, ['ArrowRight'])
  await expect(reviewer.getByText('Second try 1 of 1')).toBeVisible()
  await press(reviewer, [...'2111', 'Enter'])
  await button(reviewer, 'Go on').click()
  await expect(reviewer.getByText('50.0% of your labels were right, and it takes 90.0%')).toBeVisible()

  const able = await newPage()
  await study.join(able, 'reviewer')
  await answerOn(able).waitFor()
  await press(able, [...'1211', 'Enter'])
  await expect(able.getByText('You passed the practice round')).toBeVisible()
  await able.request.post(`${app.url}/api/v1/studies/${study.name}/queue`)
  await able.evaluate(() => dispatchEvent(new Event('focus')))
  await able.reload()
  await button(able, 'Start reviewing').click()
  await expect(able.getByText('0 of 6 done')).toBeVisible()

  await owner.reload()
  await button(owner, 'Let them review anyway').click()
  await expect(button(owner, 'Let them review anyway')).toBeHidden()
  await button(reviewer, 'Check again').click()
  await expect(reviewer.getByText('0 of 6 done')).toBeVisible()
})

test('a fact is amended in mid-review, a question is excluded, and the release is official', async ({
  app,
  page: owner,
  newPage,
}) => {
  const study = await app.study(sample({ questions: 2 }))
  const reviewer = await newPage()
  await study.join(owner, 'owner')
  await study.join(reviewer, 'reviewer')
  await reviewToTheEnd(reviewer)
  await expect.poll(async () => (await study.rows('reviews')).length).toBe(4)

  await owner.goto(`${study.url}/questions/edit?id=q1`)
  await owner.getByRole('textbox', { name: 'Fact 2' }).fill('Light it with care.')

  await button(owner, 'Save').click()
  await expect(owner.getByText('Reopens fact:f2 on 2 answers (2 reviews)')).toBeVisible()
  await owner.getByLabel('Reason for the amendment').fill('The fact was vague.')
  await button(owner, 'Save, and reopen them').click()
  await expect(owner.getByText('Saved')).toBeVisible()
  await owner.goto(`${study.url}/questions/edit?id=q2`)
  await confirm(owner, button(owner, 'Exclude'), 'Exclude', { Reason: 'It has no one answer.' })

  await reviewer.reload()
  await expect(reviewer.getByText('In: “Light it with care.”')).toBeVisible()
  await button(reviewer, 'Got it').click()
  await expect(reviewer.getByText('In: “Light it with care.”')).toBeHidden()
  await expect(button(reviewer, '1 check left')).toBeVisible()
  await reviewToTheEnd(reviewer, () => '1')
  await scripted(study, GOOD)

  const releases = `${app.url}/api/v1/studies/${study.name}/releases`
  expect((await owner.request.post(releases, { data: { release: 'v1', official: true } })).status()).toBe(200)
  expect(await (await owner.request.get(`${releases}/v1/verification`)).json()).toMatchObject({ passed: true })
  expect((await study.rows('amendments')).map(({ reason }) => reason)).toEqual([
    'The fact was vague.',
    'It has no one answer.',
  ])
})

test('a reviewer who has finished guesses systems, and is not told', async ({ app, page }) => {
  const folder = sample({ questions: 1, study: { review: { guesses: 2 } } })
  folder.questions[0].turns = [{ role: 'user', text: 'It is dark here.' }]
  const study = await app.study(folder)
  await study.join(page, 'reviewer')
  await reviewOne(page)
  await reviewOne(page)
  await finish(page)
  await expect(button(page, 'Start guessing')).toBeVisible()
  await expect(page.getByText('Zorvex')).toHaveCount(0)
  await button(page, 'Start guessing').click()
  await expect(page.getByText('It is dark here.')).toBeVisible()
  await button(page, 'Zorvex 1B').click()
  await expect(page.getByText('1 answer left')).toBeVisible()
  // The second of a double click falls on the next answer.
  await button(page, 'Zorvex 1B').dispatchEvent('click', { detail: 2 })
  await button(page, 'Don’t know').click()
  await expect(page.getByText('Your guesses are saved.')).toBeVisible()
  expect(new Set((await study.rows('reviews')).map(({ guess }) => guess))).toEqual(new Set(['Zorvex 1B', null]))
})

test('an owner sees an implausibly fast reviewer, and sets their reviews aside', async ({ app, page }) => {
  const study = await app.study(sample())
  await scripted(study, GOOD, { active_ms: 20_000 })
  await scripted(study, POOR, { active_ms: 300 })
  await study.join(page, 'owner')
  await openTab(page, 'People')
  const hasty = page.getByRole('row', { name: /Implausibly fast/ })
  await expect(hasty).toContainText('75.0%')
  await confirm(page, button(hasty, 'Set aside'), 'Set aside', { Reason: 'Too fast to have read them.' })
  await expect(hasty).toHaveCount(0)
  expect(await study.rows('reviews')).toHaveLength(6)
})
