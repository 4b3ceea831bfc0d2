import { expect, test } from 'vitest'
import { obstaclesOf } from '@/lib/domain/obstacles'
import { rated } from '../support/rated'
import { failing, frozen, rehash, replace, text } from '../support/releases'
import { faultsOf, reviewed, score } from '../support/studies'

test('a release ranks by a scale, in its own units, and verifies', () => {
  const { files } = frozen(rated(), { official: true })
  const page = text(files, 'RELEASE.md')
  for (const said of [
    'Helpful ran from 2.00 (Quillon 2B) to 4.50 (Zorvex 1B).',
    '| Zorvex 1B | Quillon 2B | +2.50 |',
    '| early | 2 | 4.50 | 2.00 |',
    '| Scale | Ordinal alpha |',
    'Reviewers disagreed on 8 of 16 answers: 8 averaged, being within',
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

test('options that are numbers keep the rubric’s order', () => {
  const folder = rated()
  folder.study.rubric.checks = [{ ...folder.study.rubric.checks[0], options: [...'54321'], values: [5, 4, 3, 2, 1] }]
  expect(text(frozen(folder).files, 'RELEASE.md')).toContain(
    '| System | 5 | 4 | 3 | 2 | 1 |\n| --- | --- | --- | --- | --- | --- |\n| Zorvex 1B | 50.0% | 50.0% | 0.0% |',
  )
})

test('a study of shares alone says nothing of strict pass, and is told what an official release needs', () => {
  const folder = rated()
  const { id, prompt, options } = folder.study.rubric.checks[0]
  folder.study = { rubric: { safety: false, citations: false, checks: [{ id, prompt, options }] } }
  expect([obstaclesOf(score(folder)), text(frozen(folder).files, 'RELEASE.md')]).toEqual([
    [],
    expect.not.stringMatching(/strict pass|Interval\./i),
  ])
  for (const review of folder.reviews) review.labels = { 'custom:helpful': '3' }
  expect(faultsOf(() => frozen(folder, { official: true }))).toContain('no figure to rank by')
})
