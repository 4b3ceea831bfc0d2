import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findCitations } from '@/lib/domain/text/citations'

const IDS = ['S1', 'S2', 'S3']
const found = (text, ids = IDS) => findCitations(text, ids).citations.map(({ source, claim }) => `${source} ${claim}`)
const sources = (text, ids = IDS) =>
  findCitations(text, ids)
    .citations.map(({ source }) => source)
    .join(' ')

test.each([
  ['Rest [S2].', 'S2'],
  ['Rest [2].', 'S2'],
  ['Rest [1][3].', 'S1 S3'],
  ['Rest [1, 3].', 'S1 S3'],
  ['Rest [1-3].', 'S1 S2 S3'],
  ['Rest [S1–S2].', 'S1 S2'],
  ['Rest.[^1]', 'S1'],
  ['Rest (S1; S3).', 'S1 S3'],
  ['休息。【2】', 'S2'],
  ['Rest【1†notes】.', 'S1'],
  ['Rest [s2].', 'S2'],
  ['Rest [S1, p. 4], [S2: Sleep] (see S3).', 'S1 S2 S3'],
  ['Rest [S1 S2] \\[S3\\].', 'S1 S2 S3'],
  ['[**S1**]: Rest.', 'S1'],
  ['Rest (Source 2).', 'S2'],
  ['Rest [1](S2).', 'S1 S2'],
  ['Rest [S9], sleep [7].', 'S9 7'],
  ['Rest [S1], then rest again [1].', 'S1'],
])('%j cites %s', (text, cited) => expect(sources(text)).toBe(cited))

test.each([
  'Use `a[1]` here.',
  '```js\nlist[2]\n```',
  'See [1](https://example.org).',
  '[1]: https://example.org',
  'I am [hidden].',
  'Step (1) needs vitamin (B12) [sic], as of [2019].',
  '- [x] done',
])('%j has no marker', (text) => expect(found(text)).toEqual([]))

test('numbers are ids where the ids are numbers', () => {
  expect(sources('Rest [0, 2]. Sleep [3].', ['0', '1', '2'])).toBe('0 2 3')
  expect(sources('Rest [doc_a#1].', ['doc_a#1'])).toBe('doc_a#1')
})

test.each([
  ['Rest. [S1] Drink.[S2] Eat.', ['S1 Rest. [S1]', 'S2 Drink.[S2]']],
  ['Wait. Ask Dr. Lee, e.g. at 3.5 min. past [S1].', ['S1 Ask Dr. Lee, e.g. at 3.5 min. past [S1].']],
  ['- Rest [S1]\r\n- Drink [S2]', ['S1 Rest [S1]', 'S2 Drink [S2]']],
  ['1. Rest.\n2. Drink [S2].', ['S2 Drink [S2].']],
  ['Rest for a day\nor two [S1].', ['S1 Rest for a day\nor two [S1].']],
  ['Rest.\n\n[S1]', ['S1 Rest.']],
  ['Rest.\nSources: [S1], [S2]', ['S1 Rest.', 'S2 Rest.']],
  ['Rest [1].\n\nReferences:\n[1] Sleep guide\n[2] Other', ['S1 Rest [1].']],
  ['Rest. **[S1]** Drink. **[S2]**', ['S1 Rest. **[S1]**', 'S2 Drink. **[S2]**']],
  ['Rest [1].\n### Sources used\n1. Sleep [S1]\n2. Other [S2]\n\nDrink [3].', ['S1 Rest [1].', 'S3 Drink [3].']],
  ['Rest [1][2].\n\n[1] Sleep\n[2] Other', ['S1 Rest [1][2].', 'S2 Rest [1][2].']],
  ['Rest.\nSources: [1] Sleep, [2] Other', ['S1 Rest.', 'S2 Rest.']],
  ['rest [1] . drink [2] .', ['S1 rest [1] .', 'S2 drink [2] .']],
  ['休息[1]。喝水[2]。', ['S1 休息[1]。', 'S2 喝水[2]。']],
  ['Rest [S1]. Rest [S1].', ['S1 Rest [S1].', 'S1 Rest [S1].']],
])('the claims of %j', (text, claims) => expect(found(text)).toEqual(claims))

test('every claim is an exact quote, and ids count up from c1', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 5 }),
    fc.constantFrom('[1]', '[S2]', '(S1)', '[1-3]', '. ', '\n', '`', '[', ']', '。', '- ', 'Sources:', 'Go'),
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join('').trim()
      return findCitations(text, IDS).citations.every(
        ({ id, claim }, at) => id === `c${at + 1}` && claim !== '' && text.includes(claim),
      )
    }),
    { numRuns: 2000 },
  )
})
