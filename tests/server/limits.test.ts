import { expect, test, vi } from 'vitest'
import { Faults } from '@/lib/folder/faults'
import { filesOf, range, read, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const problemOf = async (action) => {
  try {
    await action()
  } catch (error) {
    return error
  }
}

test.each([read, createStudy])(
  'six megabytes of empty rows give a list of problems, and are not read to the end',
  async (open) => {
    const files = filesOf(sample()).set('answers.jsonl', Buffer.from('{}\n'.repeat(2 ** 21)))
    const noted = vi.spyOn(Faults.prototype, 'note').mockClear()
    const { message, errors } = await problemOf(() => open(files))
    expect([message, errors[0], errors.length]).toEqual([
      'The files have more than 1,000 problems.',
      'answers.jsonl:1: system: is missing',
      51,
    ])
    expect(noted.mock.calls.length).toBeLessThan(2000)
  },
)

const withSystems = (count, maker = 'row') =>
  sample({ questions: 1, systems: range(count).map((n) => `${maker}-${n}`) })

test('too many systems are refused in a folder, a sheet and an addition, with the likely cause', async () => {
  const refusal = (count, place) => ({
    message: `This would make ${count} systems, and a study holds at most 250. Is a column of ids being read as the system?`,
    errors: [expect.stringContaining(place)],
  })
  expect(await problemOf(() => read(withSystems(251)))).toMatchObject(refusal(251, 'answers.jsonl:1: system'))
  const sheet = ['system,question,answer', ...range(5000).map((n) => `id-${n},How is it lit?,With a match.`)].join('\n')
  expect(await problemOf(() => createStudy(new Map([['results.csv', Buffer.from(sheet)]])))).toMatchObject(
    refusal('5,000', '"id-1", "id-2" and "id-3"'),
  )
  const study = await createStudy(withSystems(250))
  const { runs, answers } = withSystems(1, 'other')
  expect(await problemOf(() => study.add({ runs, answers }))).toMatchObject(refusal(251, '"other-1"'))
})

test('an export by 0.1.0 opens with any number of systems', () => {
  const { settings } = read(sample())
  expect(read({ ...withSystems(251), study: { ...settings, format: 1 } }).answers).toHaveLength(251)
})
