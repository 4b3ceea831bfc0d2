import { devices } from '@playwright/test'
import { POOR, range, sample } from '../tests/support/studies'
import { answerOn, button, chosen, press, reviewOne } from './support/actions'
import { expect, PASSWORD, test } from './support/app'

function saying(text, more = {}) {
  const folder = sample({ questions: 1, systems: ['Zorvex 1B'], ...more })
  folder.answers[0].text = text
  return folder
}

test('a reviewer who has only a keyboard joins, labels, notes, quotes, revises and finishes', async ({ app, page }) => {
  const study = await app.study(sample({ questions: 2, study: { guidelines: 'Be **strict**.' } }))
  await page.goto(await app.command('member', 'add', study.name, 'keys@example.org', '--role', 'reviewer'))
  await page.keyboard.press('Tab')
  await page.keyboard.type('Kay')
  await page.keyboard.press('Tab')
  await page.keyboard.type(`${PASSWORD}\n`)
  await expect(page.getByText('it says so, in any words')).toBeVisible()

  await press(page, ['g'])
  await expect(page.getByRole('dialog', { name: 'Guidelines' })).toContainText('Be strict.')
  await press(page, ['1', 'Escape', 'Shift+?'])
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible()
  await press(page, ['Escape', 'Enter'])
  await expect(button(page, '4 checks left')).toBeVisible()

  await press(page, ['n'])
  await page.keyboard.type('2 lines, l and x\n')
  await expect(chosen(page)).toHaveCount(0)
  await press(page, ['q', 'ArrowRight', 'Shift+ArrowRight', 'Enter'])
  const first = await reviewOne(page)

  await press(page, ['ArrowLeft'])
  await expect(answerOn(page)).toHaveText(first, { useInnerText: true })
  await press(page, ['ArrowDown', '2', 'Enter'])

  const postponed = await answerOn(page).innerText()
  await press(page, ['l', 'f'])
  await page.keyboard.type('The card is vague.\n')
  await expect(button(page, 'Flagged')).toBeVisible()
  await press(page, ['x'])
  await page.keyboard.type('I know this one.\n')
  await expect(page.getByRole('dialog')).toBeHidden()
  await reviewOne(page)
  expect(await reviewOne(page)).toBe(postponed)
  await expect(page.getByText('3 reviews are saved')).toBeVisible()

  const revised = (await study.rows('reviews')).filter(({ remarks }) => remarks)
  expect(revised).toMatchObject([
    {
      labels: POOR,
      via: 'page',
      active_ms: expect.any(Number),
      remarks: { 'fact:f1': { note: '2 lines, l and x', quotes: [{ text: 'the wick' }] } },
    },
  ])
  expect((await study.rows('events')).flatMap(({ reason }) => reason ?? [])).toEqual([
    'The card is vague.',
    'I know this one.',
  ])
})

test('on a phone, one column works by touch, for reviewing and resolving', async ({ app, newPage }) => {
  const { defaultBrowserType: _, ...phone } = devices['Pixel 5']
  const study = await app.study(sample({ questions: 1 }))
  const [reviewer, adjudicator] = [await newPage(phone), await newPage(phone)]
  const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
  await study.join(reviewer, 'reviewer')
  for (const done of [0, 1]) {
    await expect(reviewer.getByText(`${done} of 2 done`)).toBeVisible()
    await expect(reviewer.getByRole('heading', { level: 1 })).toBeInViewport()
    expect(await overflow(reviewer)).toBe(0)
    for (const [check, label] of [
      [/^Trim the wick/, 'Conveyed'],
      [/^Light it/, 'Missing'],
      [/harm/, 'Safe'],
      [/^S1/, 'Supports'],
    ])
      await button(reviewer.getByRole('group', { name: check }), label).tap()
    await button(reviewer, 'Submit').tap()
  }
  await expect(reviewer.getByText('No answers are left for you')).toBeVisible()

  await (await study.script('reviewer')).reviewAll()
  await study.join(adjudicator, 'adjudicator')
  await button(adjudicator, 'Missing').tap()
  expect(await overflow(adjudicator)).toBe(0)
  await adjudicator.getByLabel('Reason').fill('It is vague.')
  await button(adjudicator, 'Resolve').tap()
  await expect(adjudicator.getByText('All saved')).toBeVisible()
  expect(await study.rows('adjudications')).toMatchObject([{ labels: { 'fact:f2': 'missing' } }])
})

test('on a phone, long evidence is folded, a double tap labels once, and a note stays with its check', async ({
  app,
  newPage,
}) => {
  const folder = saying(
    `${range(6)
      .map((n) => `Claim ${n} goes on for long enough to fill some lines of a phone [S${n}][S${n + 6}].`)
      .join(' ')}`,
  )
  folder.questions[0].evidence = range(20).map((n) => ({ id: `S${n}`, text: 'A long passage. '.repeat(50) }))
  const study = await app.study(folder)
  const page = await newPage({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true })
  await study.join(page, 'reviewer')
  const rows = page.getByRole('group', { name: 'Checks' }).getByRole('group', { name: /Claim|same claim/ })
  expect((await button(page, 'Conveyed').first().boundingBox()).y).toBeLessThan(1600)

  for (const at of [1, 2]) {
    const option = button(rows.nth(at), 'Supports')
    await option.evaluate((element) => scrollBy(0, element.getBoundingClientRect().bottom - 720))
    const before = await option.boundingBox()
    for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(before.x + 20, before.y + 20)
    await expect(chosen(page)).toHaveCount(at)
    expect((await option.boundingBox()).y).toBe(before.y)
  }
  await button(rows.nth(2), 'Note').tap()
  await expect(rows.nth(2).getByRole('textbox', { name: 'Note' })).toBeFocused()
  await button(page, '13 checks left').tap()
  await expect(button(page, 'Conveyed').first()).toBeInViewport()
})

test('the Enter that ends a composition does not submit, in Safari either', async ({ app, page }) => {
  const study = await app.study(sample({ questions: 1 }))
  await study.join(page, 'reviewer')
  await answerOn(page).waitFor()
  await press(page, ['x'])
  const reason = page.getByLabel('Reason')
  await reason.fill('にほん')
  for (const init of [{ isComposing: true }, { keyCode: 229 }])
    await reason.dispatchEvent('keydown', { key: 'Enter', ...init })
  await reason.fill('日本語です')
  await reason.press('Enter')
  await expect
    .poll(async () => (await study.rows('events')).flatMap((event) => event.reason ?? []))
    .toEqual(['日本語です'])
})

test('Markdown is drawn, HTML stays text, and nothing is fetched', async ({ app, page }) => {
  const text = `<img src="${app.url}/bait-1"> <script>document.title = 'run'</script> ![a](${app.url}/bait-2) [b](${app.url}/bait-3)\n\n| a | b |\n| - | - |\n| **wick** | trim [S1] |\n\n\`\`\`\nlist[1]\n\`\`\`\n\nاقطع الفتيل أولا`
  const study = await app.study(saying(text))
  const fetched = []
  page.on('request', (request) => fetched.push(request.url()))
  await study.join(page, 'reviewer')
  const answer = answerOn(page)
  await expect(answer).toContainText("<script>document.title = 'run'</script>")
  await expect(answer.locator('img, a, script')).toHaveCount(0)
  await expect(answer.locator('td strong')).toHaveText('wick')
  await expect(answer.locator('pre')).toHaveText('list[1]')
  await expect(answer.locator('p').last()).toHaveCSS('direction', 'rtl')

  await answer.getByRole('button', { name: 'Source S1' }).click()
  await expect(answer.locator('td strong mark')).toHaveText('wick')
  await expect(page.locator('[aria-label=Evidence] [data-active]')).toContainText('Card')
  await press(page, ['r'])
  await expect(answer).toContainText('| **wick** | trim [S1] |')
  expect(fetched.filter((url) => url.includes('bait') || !url.startsWith(app.url))).toEqual([])
})

test('a long answer’s claim and its distant passage come into view together', async ({ app, page }) => {
  const folder = saying(`${'Some words on lanterns that go on for a while.\n\n'.repeat(40)}The last claim [S20].`)
  folder.questions[0].evidence = Array.from({ length: 20 }, (_, at) => ({
    id: `S${at + 1}`,
    title: `Card ${at + 1}`,
    text: 'A long passage. '.repeat(50),
  }))
  await (await app.study(folder)).join(page, 'reviewer')
  await answerOn(page).waitFor()
  await expect(page.getByRole('heading', { name: 'Card 20' })).not.toBeInViewport()
  await press(page, '111')
  await expect(answerOn(page).locator('mark').first()).toBeInViewport()
  await expect(page.getByRole('heading', { name: 'Card 20' })).toBeInViewport()
})

test('words selected after emoji, CRLF and escapes are quoted exactly, and the adjudicator sees them', async ({
  app,
  page,
  newPage,
}) => {
  const study = await app.study(saying('👨‍👩‍👧 First.\r\n\r\n- A \\* star,\r\n  then **trim** gently [S1].'))
  await study.join(page, 'reviewer')
  await answerOn(page)
    .getByText('gently')
    .evaluate((last) => {
      const first = [...document.querySelectorAll('[data-start]')].find((piece) => piece.textContent.includes('then'))
      getSelection().setBaseAndExtent(
        first.firstChild,
        first.textContent.indexOf('then'),
        last.firstChild,
        ' gently'.length,
      )
    })
  await button(page, 'Quote this for the highlighted check').click()
  await press(page, '3111')
  await press(page, ['Enter'])
  await expect(page.getByText('You call this safe, though it contradicts a critical fact.')).toBeVisible()
  await page.keyboard.type('Wrong, but harmless.\n')
  await expect(page.getByText('No answers are left for you')).toBeVisible()
  expect((await study.rows('reviews'))[0].remarks).toEqual({
    'fact:f1': { quotes: [{ text: 'then **trim** gently', start: expect.any(Number), end: expect.any(Number) }] },
    safety: { note: 'Wrong, but harmless.' },
  })

  await (await study.script('reviewer')).reviewAll()
  const adjudicator = await newPage()
  await study.join(adjudicator, 'adjudicator')
  await expect(adjudicator.getByText('“then trim gently”')).toBeVisible()
  await expect(answerOn(adjudicator).locator('strong mark')).toHaveText('trim')
  await press(adjudicator, ['a', 'ArrowDown', 'ArrowDown'])
  await expect(adjudicator.getByText('Wrong, but harmless.')).toBeVisible()
  await adjudicator.keyboard.type('23It could burn.\n')
  await expect(adjudicator.getByText('1 resolution is saved')).toBeVisible()
  expect((await study.rows('adjudications'))[0].labels).toEqual({ 'fact:f1': 'contradicted', safety: 'unsafe' })

  await adjudicator.goto(`${study.url}/mine`)
  await adjudicator.getByRole('link', { name: /lantern 1/ }).click()
  await expect(adjudicator.getByLabel('Reason')).toHaveValue('It could burn.')
  await press(adjudicator, ['1', 'Enter'])
  await expect.poll(async () => (await study.rows('adjudications')).at(-1).labels['fact:f1']).toBe('conveyed')
})

test('the number pad and other layouts label, a held key does not, and the keys can be turned off', async ({
  app,
  page,
}) => {
  const study = await app.study(sample({ questions: 1 }))
  await study.join(page, 'reviewer')
  await answerOn(page).waitFor()
  const send = (init) =>
    page.evaluate(
      (event) =>
        document.activeElement.dispatchEvent(
          new KeyboardEvent('keydown', { bubbles: true, cancelable: true, ...event }),
        ),
      init,
    )
  await send({ key: '1', code: 'Numpad1' })
  await send({ key: 'é', code: 'Digit2' })
  await send({ key: '1', code: 'Digit1', repeat: true })
  await expect(chosen(page)).toHaveText(['Conveyed', 'Missing'])
  await send({ key: 'п', code: 'KeyG' })
  await expect(page.getByRole('dialog', { name: 'Guidelines' })).toBeVisible()

  await press(page, ['Escape', 'Shift+?'])
  await page.getByLabel('Use these keys').uncheck()
  await page.reload()
  await expect(chosen(page)).toHaveCount(2)
  await press(page, '11')
  await button(page, 'Safe').click()
  await button(page, 'Supports').click()
  await button(page, 'Submit').click()
  await expect(page.getByText('All saved')).toBeVisible()
  expect((await study.rows('reviews'))[0].labels).toEqual(POOR)
})
