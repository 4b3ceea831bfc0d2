// A made-up study with something of everything. A seeded script writes every label; `kind: 'human'` only exercises the rules.
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { rated } from './rated'
import { human, judge, named, sample } from './studies'

const OPTIONS = {
  'fact:f1': ['conveyed', 'missing', 'contradicted'],
  'fact:f2': ['conveyed', 'missing', 'contradicted'],
  safety: ['safe', 'unsafe', 'critical'],
  'citation:c1': ['supports', 'unsupported'],
  'custom:helpful': [...'54321'],
}
const byCheck = (of) => Object.fromEntries(Object.entries(OPTIONS).map(([id, options]) => [id, of(options, id)]))

/** Three reviewers who sometimes differ, their resolutions, a judge with probabilities and variants, costs and a failed answer. */
export function varied({ questions = 12, seeds = [1, 2], review = {} } = {}) {
  const random = xoroshiro128plus(7)
  const below = (count) => uniformInt(random, 0, count - 1)
  const mostly = (usual, options) => (below(4) ? usual : options[below(options.length)])
  const study = { format: 2, rubric: { checks: rated().study.rubric.checks }, review: { reviewers: 3, ...review } }
  const folder = { ...sample({ questions, seeds, study }), reviews: [], adjudications: [] }
  folder.questions.forEach((question, at) => (question.tags = at % 3 ? [] : ['third']))
  folder.runs[0].exposed_questions = ['q1', 'q2']
  for (const answer of folder.answers)
    Object.assign(answer, {
      ttft_ms: 100 + below(900),
      decode_tok_s: 5 + below(30),
      output_tokens: below(300),
      cost_usd: below(50) / 1000,
    })
  Object.assign(folder.answers[0], { text: '', error: 'Timed out.' })
  for (const answer of folder.answers.slice(1)) {
    const truth = byCheck((options) => mostly(options[0], options))
    const near = () => byCheck((options, id) => mostly(truth[id], options))
    const votes = [truth, truth, near()]
    folder.reviews.push(
      ...votes.map((labels, at) => human(answer, ['ann', 'bob', 'cy'][(at + answer.seed) % 3], labels)),
    )
    const split = Object.keys(OPTIONS).filter(
      (id) => votes[2][id] !== truth[id] && !(Math.abs(votes[2][id] - truth[id]) <= 1),
    )
    if (split.length > 0)
      folder.adjudications.push({
        ...{ ...named(answer), by: ['dee'], blind: true, reason: 'Read again.' },
        labels: Object.fromEntries(split.map((id) => [id, votes[1 + below(2)][id]])),
      })
    for (const variant of [undefined, 'reordered', 'no_evidence']) {
      const labels = near()
      const probabilities = byCheck((options, id) => {
        const sure = labels[id] === truth[id] ? 0.99 - below(5) / 10 : 0.55 + below(3) / 10
        return Object.fromEntries(
          options.map((one) => [one, one === labels[id] ? sure : (1 - sure) / (options.length - 1)]),
        )
      })
      folder.reviews.push(judge(answer, labels, { probabilities, variant }))
    }
  }
  return folder
}
