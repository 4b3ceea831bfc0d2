// A made-up study with a sample, a scale and pairs. Its answers and labels follow from the arithmetic.
import type { AssignmentView } from '../../contracts/work'
import type { Labels } from '../../domain/study'
import { jsonFile, type Files } from '../../folder/files'
import { jsonLinesFile } from '../../folder/json'
import { OVERALL } from '../../present/checks'
import { fivePoints } from '../../present/starting-rubrics'

export const CONVERSIONS = 'conversions'

const UNITS: [from: string, to: string, factor: number][] = [
  ['miles', 'kilometres', 1.609344],
  ['pounds', 'kilograms', 0.45359237],
  ['US gallons', 'litres', 3.785411784],
  ['feet', 'metres', 0.3048],
]

const SUMS = Array.from({ length: 60 }, (_, at) => {
  const [amount, [from, to, factor]] = [12 + 3 * at, UNITS[at % UNITS.length]!]
  return { id: `q${at + 1}`, amount, from, to, factor, question: `What is ${amount} ${from} in ${to}?` }
})
type Sum = (typeof SUMS)[number]

const rightValue = ({ amount, factor }: Sum): string => (amount * factor).toFixed(1)

const SYSTEMS: { system: string; slipsEvery: number; write: (sum: Sum, value: string) => string }[] = [
  {
    system: 'Tamarin 3B',
    slipsEvery: 9,
    write: ({ amount, from, to, factor }, value) =>
      `Multiply by ${factor.toFixed(4)}: ${amount} ${from} is ${value} ${to}.`,
  },
  { system: 'Kestrel 1.5B', slipsEvery: 5, write: ({ to }, value) => `That comes to ${value} ${to}.` },
  { system: 'Bramble 0.6B', slipsEvery: 2, write: (_, value) => value },
]

function labelsOf(sum: Sum, text: string): { 'fact:f1': string; 'custom:clarity': string } {
  return {
    'fact:f1': text.includes(rightValue(sum)) ? 'conveyed' : 'contradicted',
    'custom:clarity': text.includes(sum.from) ? '5' : text.includes(sum.to) ? '4' : '2',
  }
}

/** What the demo's script says of an answer, or of a pair. */
export function scriptedLabels({ question, answer, answers = [] }: AssignmentView): Labels {
  const sum = SUMS.find((one) => one.question === question)!
  if (answer !== undefined) return labelsOf(sum, answer)
  const [a, b] = answers.map((text) => (text.includes(rightValue(sum)) ? text.length : 0))
  return { 'preference:overall': a === b ? 'tie' : a! > b! ? 'a' : 'b' }
}

export function conversions(): Files {
  const answers = SYSTEMS.flatMap(({ system, slipsEvery, write }) =>
    SUMS.map((sum, at) => {
      const text = write(sum, (at + 1) % slipsEvery ? rightValue(sum) : (sum.amount / sum.factor).toFixed(1))
      // The judge lets some slips through, for the sample to correct.
      const labels = { ...labelsOf(sum, text), ...(at % 7 === 0 && { 'fact:f1': 'conveyed' }) }
      return { name: { system, seed: 1, question: sum.id }, text, labels }
    }),
  )
  const settings = {
    format: 2,
    name: CONVERSIONS,
    title: 'Conversions: a sample, a scale and pairs',
    scope: 'invented systems; all answers and labels made by a script',
    rubric: {
      safety: false,
      citations: false,
      checks: [fivePoints('clarity', 'How clear is the answer?')],
      preferences: [OVERALL],
    },
    review: { reviewers: 1, sample: { share: 0.5, seed: 'demo' } },
    official: { rank_by: 'recall' },
  }
  const questions = SUMS.map((sum) => ({
    id: sum.id,
    question: sum.question,
    facts: [{ id: 'f1', text: `It is ${rightValue(sum)} ${sum.to}.` }],
  }))
  return new Map([
    ['study.json', jsonFile(settings)],
    ['questions.jsonl', jsonLinesFile(questions)],
    ['answers.jsonl', jsonLinesFile(answers.map(({ name, text }) => ({ ...name, text })))],
    [
      'reviews.jsonl',
      jsonLinesFile(
        answers.map(({ name, labels }) => ({ ...name, labels, reviewer: 'scripted-judge', kind: 'model' })),
      ),
    ],
  ])
}
