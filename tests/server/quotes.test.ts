import { expect, test } from 'vitest'
import { quoteAt, quotesOf, spanOfQuote } from '@/lib/domain/quotes'
import { faultsOf, GOOD, human, POOR, read, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const TEXT = '🕯🕯 Trim it [S1]. Then 🔥 trim it, and trim it.'
const [FIRST, SECOND] = [
  { text: 'trim it', start: 24, end: 31 },
  { text: 'trim it', start: 37, end: 44 },
]

function folder() {
  const made = sample({ questions: 1, systems: ['Zorvex 1B'] })
  made.answers[0].text = TEXT
  return made
}

test('offsets count code points, and lead back to the same words', () => {
  const points = [...TEXT]
  for (let start = 0; start < points.length; start++)
    for (let end = start + 1; end <= points.length; end++) {
      const quote = { text: points.slice(start, end).join(''), start, end }
      expect(quoteAt(TEXT, spanOfQuote(TEXT, quote))).toEqual(quote)
    }
  expect(quotesOf(TEXT, { quote: 'trim it', quotes: [SECOND, { text: 'trim it' }] })).toEqual([FIRST, SECOND])
})

test('several quotes, and a single one as 0.1.0 sent it, reach the adjudicator and the export, and import again', async () => {
  const study = await createStudy(folder())
  const [ann, bob, cy] = [await study.join('reviewer'), await study.join('reviewer'), await study.join('adjudicator')]
  const [held] = await ann.queue()
  await expect(
    ann.review(held, GOOD, { remarks: { 'fact:f2': { quotes: [{ ...FIRST, start: 25 }] } } }),
  ).rejects.toMatchObject({
    errors: ['remarks.fact:f2.quotes.0: is not in the answer, or not at those offsets'],
  })
  await ann.review(held, GOOD, { remarks: { 'fact:f2': { quotes: [SECOND, { text: 'trim it' }] } } })
  await bob.review((await bob.queue())[0], POOR, { remarks: { 'fact:f2': { quote: 'Then' } } })
  const both = [{ quotes: [FIRST, SECOND] }, { quote: 'Then' }]
  const copy = await createStudy(await study.exported())
  for (const [one, adjudicator] of [
    [study, cy],
    [copy, await copy.join('adjudicator')],
  ]) {
    expect((await adjudicator.disputes())[0].checks[1].remarks).toEqual(expect.arrayContaining(both))
    expect((await one.rows('reviews')).map(({ remarks }) => remarks['fact:f2'])).toEqual(expect.arrayContaining(both))
  }
})

test('a file’s quote that is not at its offsets is refused with its place', () => {
  const made = folder()
  const reviews = [
    human(made.answers[0], 'ann', GOOD, { remarks: { safety: { quotes: [FIRST, { ...SECOND, end: 45 }] } } }),
  ]
  expect(faultsOf(() => read({ ...made, reviews }))).toContain(
    'reviews.jsonl:1: remarks.safety.quotes.1: is not in the shown text',
  )
})
