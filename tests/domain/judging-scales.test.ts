import { expect, test } from 'vitest'
import { readReply } from '@/lib/domain/judges/reply'
import { promptOf } from '@/lib/folder/judge-prompt'
import { read, sample } from '../support/studies'

const stars = {
  id: 'stars',
  prompt: 'How good?',
  options: ['1', '2', '3', 'none'],
  values: [0, 1, 2, null],
  descriptions: ['Bad', '', 'Good', 'Nothing to rate'],
}
const tone = { id: 'tone', prompt: 'Kind?', options: ['no', 'mostly_yes', 'yes'], values: [1, 2, 3] }

function prompt(checks, variant) {
  const { settings, questions, answers } = read(sample({ study: { format: 2, rubric: { checks } } }))
  return promptOf(settings, questions[0], answers[0], variant)
}
const lastCheck = ({ messages }) => JSON.parse(messages[1].content).checks.at(-1)

test('a judge is told a scale’s ends and meanings, which follow their options when those are reordered', () => {
  expect(lastCheck(prompt([stars], 'reordered'))).toMatchObject({
    options: ['none', '3', '2', '1'],
    meanings: [
      { option: 'none', means: 'Nothing to rate' },
      { option: '3', means: 'Good' },
      { option: '1', means: 'Bad' },
    ],
    scale: { worst: ['1'], best: ['3'], no_rating: ['none'] },
  })
  expect(prompt([{ ...stars, values: [0, 1, 5, null], tolerance: 1 }]).messages).toEqual(prompt([stars]).messages)
  expect(JSON.stringify(prompt([{ id: 'a', prompt: 'A?', options: ['x', 'y'] }]).messages)).not.toMatch(
    /scale|meanings/,
  )
})

test.each([
  [
    { 'custom:stars': 2, 'custom:tone': 'Mostly yes' },
    { 'custom:stars': '2', 'custom:tone': 'mostly_yes' },
  ],
  [
    { 'custom:stars': { label: '3.0' }, 'custom:tone': { label: 3 } },
    { 'custom:stars': '3', 'custom:tone': 'yes' },
  ],
  [{ 'custom:stars': 'N/A', 'custom:tone': 'N/A' }, { 'custom:stars': 'none' }],
  [{ 'custom:stars': 0, 'custom:tone': 2.5 }, {}],
])('the reply %j gives the labels %j', (reply, labels) => {
  expect(readReply(JSON.stringify(reply), prompt([stars, tone]).checks)).toEqual({ labels })
})
