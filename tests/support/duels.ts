import { OVERALL } from '@/lib/present/checks'

export const answersOf = (system, worth, questions) =>
  Array.from({ length: questions }, (_, at) => ({
    system,
    question: `q${at}`,
    text: `An answer to ${at}, worth ${worth}.`,
  }))

/** A study of preferences alone, in which each system is better than the one before. */
export const duels = (systems = ['Avocet', 'Bittern', 'Curlew'], questions = 2) => ({
  study: {
    format: 2,
    name: 'duels',
    rubric: { safety: false, citations: false, preferences: [OVERALL] },
    official: { disclose: [], rank_by: 'preference:overall' },
  },
  questions: Array.from({ length: questions }, (_, at) => ({ id: `q${at}`, question: `Question ${at}?` })),
  answers: systems.flatMap((system, worth) => answersOf(system, worth, questions)),
})

export function better({ answers }) {
  const [a, b] = answers.map((text) => /worth (\d)/.exec(text)[1])
  return { 'preference:overall': a > b ? 'a' : 'b' }
}
