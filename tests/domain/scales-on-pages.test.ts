import { expect, test } from 'vitest'
import { checkOf, draftOf, tolerancesOf } from '@/components/settings/check-drafts'
import { keysOf } from '@/lib/domain/option-keys'
import { ratingGap } from '@/lib/present/ratings'

test.each([
  ['1 2 3 4 5 none', '1 2 3 4 5 6'],
  ['5 4 3 2 1', '5 4 3 2 1'],
  ['0 1 2 none', '0 1 2 3'],
  ['1 2 3 4 5 6 7 8 9 10', '1 2 3 4 5 6 7 8 9 0'],
  ['0 1 2 3 4 5 6 7 8 9 10', '0 1 2 3 4 5 6 7 8 9 '],
  ['-1 0 1', '1 2 3'],
  ['no maybe yes', '1 2 3'],
])('the scale %s has the keys %s', (options, keys) => {
  expect(keysOf({ options: options.split(' '), scale: {} }).join(' ')).toBe(keys)
})

test.each([
  [['1', '4'], '3 apart, on a scale from 1 to 4. Up to 1 counts as agreeing.'],
  [['3', '4', 'no_label'], '1 apart, on a scale from 1 to 4. That counts as agreeing: mean 3.5.'],
  [['4', 'none'], 'Not everyone gave it a value.'],
  [['4', '4'], undefined],
])('an adjudicator is told how far apart %j are', (votes, told) => {
  expect(
    ratingGap({ options: ['1', '2', '3', '4', 'none'], scale: { values: [1, 2, 3, 4, null], tolerance: 1 } }, votes),
  ).toBe(told)
})

const check = { id: 'a', prompt: 'A?', options: ['low, very', 'mid', 'high'] }

test.each([
  {},
  { tolerance: 0, descriptions: ['', '', ''], own: 'field' },
  { values: [0, 0.1, 0.3], tolerance: 0.15 },
  { values: [0, 0.1, 0.3], tolerance: 0.3 },
  { values: [null, -1, 1], tolerance: 99, descriptions: ['None', '', 'Good'] },
])('the editor gives back an untouched check as it was: %j', (more) => {
  expect(checkOf(draftOf({ ...check, ...more }, 0))).toStrictEqual({ ...check, ...more })
})

test('a scale that is never disputed stays so when it grows', () => {
  const draft = draftOf({ ...check, values: [1, 2, 3], tolerance: 2 }, 0)
  draft.options[2].value = '7'
  expect([checkOf(draft).tolerance, tolerancesOf(draft)]).toEqual([6, [1, 5]])
})
