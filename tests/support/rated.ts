import { human, judge, sample } from './studies'

const helpful = {
  id: 'helpful',
  prompt: 'How helpful?',
  options: ['1', '2', '3', '4', '5'],
  values: [1, 2, 3, 4, 5],
  tolerance: 1,
}

/** Official, and ranked by one scale. Zorvex is rated 4 and 5 and Quillon 2 and 2, and a judge gives every answer 5. */
export function rated(questions = 8) {
  const study = {
    format: 2,
    rubric: { safety: false, citations: false, checks: [helpful] },
    official: { rank_by: 'custom:helpful' },
  }
  const folder = sample({ questions, study })
  const label = (rating) => ({ 'custom:helpful': String(rating) })
  return {
    ...folder,
    questions: folder.questions.map((question, at) => ({
      ...question,
      facts: [],
      tags: at < 2 ? ['early', 'easy'] : [],
    })),
    reviews: folder.answers.flatMap((answer) => {
      const [ann, bob] = answer.system === 'Zorvex 1B' ? [4, 5] : [2, 2]
      return [
        human(answer, 'ann', label(ann), { active_ms: 4200 }),
        human(answer, 'bob', label(bob)),
        judge(answer, label(5)),
      ]
    }),
  }
}
