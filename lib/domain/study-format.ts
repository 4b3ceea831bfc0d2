import { askedChecksOf } from './checks'
import { indexBy } from './collections'
import { imagesOf, turnsOf } from './conversation'
import { inputsOf } from './settings'
import { answerKey, type Study } from './study'

function skipsChecks(study: Study): boolean {
  if (study.reviews.every(({ kind, blind }) => kind === 'model' || blind)) return false
  const [questions, answers] = [indexBy(study.questions, ({ id }) => id), indexBy(study.answers, answerKey)]
  return study.reviews.some((review) => {
    const [question, answer] = [questions.get(review.question)!, answers.get(answerKey(review))!]
    const asked = review.kind === 'human' ? askedChecksOf(study.settings.rubric, question, answer) : []
    return asked.some(({ id }) => review.labels?.[id] === undefined)
  })
}

/** What 0.1.0 would misread, were it not told by the format to refuse the study. */
const OF_FORMAT_2: ((study: Study) => boolean)[] = [
  ({ adjudications }) => adjudications.some(({ labels }) => Object.values(labels).includes(null)),
  ({ settings: { rubric, review, official, composite } }) =>
    rubric.checks.some(({ values }) => values) ||
    !!(rubric.preferences?.length || review.sample) ||
    [official.rank_by, ...(composite ? inputsOf(composite) : [])].some((input) => input.endsWith('citation_recall')),
  skipsChecks,
  ({ reviews }) => reviews.some(({ remarks }) => remarks && Object.values(remarks).some(({ quotes }) => quotes)),
  ({ questions }) => questions.some((question) => turnsOf(question).length + imagesOf(question).length > 0),
  ({ answers }) => answers.some((answer) => answer.shown_turns || answer.shown_instructions),
]

export type Format = 1 | 2

/** The format that an export states: the lowest that holds the study. */
export const formatOf = (study: Study): Format => (OF_FORMAT_2.some((uses) => uses(study)) ? 2 : 1)
