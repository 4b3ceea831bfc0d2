import { expect, test, vi } from 'vitest'
import { Faults } from '@/lib/folder/faults'
import { filesOf, read, sample } from '../support/studies'
import { withDatabase } from '../support/team'

withDatabase()

const problemOf = async (action) => {
  try {
    await action()
  } catch (error) {
    return error
  }
}

test('six megabytes of empty rows give a list of problems, and are not read to the end', async () => {
  const files = filesOf(sample()).set('answers.jsonl', Buffer.from('{}\n'.repeat(2 ** 21)))
  const noted = vi.spyOn(Faults.prototype, 'note')
  const { message, errors } = await problemOf(() => read(files))
  expect([message, errors[0], errors.length]).toEqual([
    'The files have more than 1,000 problems.',
    'answers.jsonl:1: system: is missing',
    51,
  ])
  expect(noted.mock.calls.length).toBeLessThan(2000)
})
