import { expect, test } from 'vitest'
import { rated } from '../support/rated'
import { failing, frozen, rehash, replace, text } from '../support/releases'
import { reviewed } from '../support/studies'

test('a release ranks by a scale, in its own units, and verifies', () => {
  const { files } = frozen(rated(), { official: true })
  const page = text(files, 'RELEASE.md')
  for (const said of [
    'Helpful ran from 2.00 (Quillon 2B) to 4.50 (Zorvex 1B).',
    '| Zorvex 1B | Quillon 2B | +2.50 |',
    '| early | 2 | 4.50 | 2.00 |',
    '| Scale | Ordinal alpha |',
    'The reviewers agreed on every check, counting ratings within',
    '| Helpful | 16 | +1.75 | 1.75 |',
    'The mean rating, from 1 to 5',
  ])
    expect(page).toContain(said)
  expect(page).not.toMatch(/Strict pass|Wilson|Brier/)
  expect(text(files, 'index.html')).toContain('<circle cx="87.50%"')
  expect(failing(files)).toEqual([])
  replace(files, 'RELEASE.md', '4.50', '4.90')
  rehash(files)
  expect(failing(files)).toEqual(['pages'])
})

test('a release ranks by citation recall', () => {
  const { files } = frozen(reviewed({ study: { format: 2, official: { rank_by: 'citation_recall' } } }), {
    official: true,
  })
  expect(text(files, 'RELEASE.md')).toContain('Citation recall was 50.0%')
  expect(failing(files)).toEqual([])
})
