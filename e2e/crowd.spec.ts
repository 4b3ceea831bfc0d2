import fs from 'node:fs'
import { sample } from '../tests/support/studies'
import { answerOn, button, confirm, reviewOne } from './support/actions'
import { expect, test } from './support/app'
import { expectNoViolation, WITH_GOOD_PRACTICE } from './support/axe'

const RETURN = 'https://crowd.example/submissions/complete?cc=WELL'

test('a participant agrees, works, comes back and gets a code, and the owner sees whom to pay', async ({
  app,
  page,
  newPage,
}) => {
  const study = await app.study(sample({ questions: 2, study: { review: { reviewers: 1 } } }))
  const consent = app.place()
  fs.writeFileSync(consent, '\ufeffYou may <b>stop</b> at any time.')
  const link = await app.command(
    'link',
    'create',
    study.name,
    '--seats',
    '2',
    '--done-url',
    RETURN,
    '--consent',
    consent,
  )
  const ann = `${link}?PROLIFIC_PID=5f3a&STUDY_ID=s&SESSION_ID=t`

  await page.goto(ann)
  await expect(page.getByText('You may <b>stop</b> at any time.')).toBeVisible()
  await expectNoViolation(page, 'consent', WITH_GOOD_PRACTICE)
  await button(page, 'I agree: begin').click()
  await reviewOne(page)
  await expect(page.getByText('1 of 2 done')).toBeVisible()

  const other = await newPage()
  await other.goto(ann)
  await expect(other.getByText('You began in another browser')).toBeVisible()
  await other.goto(link)
  await other.getByLabel('Name').fill('Bob')
  await button(other, 'I agree: begin').click()
  await expect(answerOn(other)).toBeVisible()

  // Another study's link replaces the session, and the first still resumes.
  await page.goto((await app.command('link', 'create', (await app.study()).name, '--seats', '1')) + '?id=5f3a')
  await button(page, 'Begin').click()
  await expect(answerOn(page)).toBeVisible()
  await page.goto(ann)
  await button(page, 'Go on').click()
  await reviewOne(page)
  await expect(page.getByLabel('Your completion code')).toHaveValue('WELL')
  await page.goto(ann)
  await expect(page.getByRole('link', { name: 'Return to crowd.example' })).toHaveAttribute('href', RETURN)

  const owner = await newPage()
  await owner.goto(`${link}?workerId=late`)
  await expect(owner.getByText('Every place is taken')).toBeVisible()
  await study.join(owner, 'owner')
  await owner.goto(`${study.url}/people/participants`)
  await expect(owner.getByRole('row', { name: /5f3a.*Completed Yes 2/ })).toBeVisible()
  await expectNoViolation(owner, 'people', WITH_GOOD_PRACTICE)
  await confirm(owner, button(owner.getByRole('row', { name: /Bob/ }), 'Set aside'), 'Set aside', { Reason: 'Idle.' })
  await expect(owner.getByText('1 of 2 seats taken')).toBeVisible()

  const out = app.place()
  await app.command('export', study.name, '--people', '--out', out)
  expect(fs.readFileSync(`${out}/people.csv`, 'utf8')).toContain('5f3a,reviewer-1,completed,yes,2,2,')
  await app.command('link', 'close', study.name, '--erase-ids')
  await owner.reload()
  await expect(owner.getByText('5f3a')).toHaveCount(0)
})
