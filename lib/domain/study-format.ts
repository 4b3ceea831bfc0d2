import { imagesOf, turnsOf } from './conversation'
import type { Study } from './study'

/** What 0.1.0 would misread, were it not told by the format to refuse the study. */
const OF_FORMAT_2: ((study: Study) => boolean)[] = [
  ({ adjudications }) => adjudications.some(({ labels }) => Object.values(labels).includes(null)),
  ({ questions }) => questions.some((question) => turnsOf(question).length + imagesOf(question).length > 0),
  ({ answers }) => answers.some((answer) => answer.shown_turns || answer.shown_instructions),
]

/** The format that an export states: the lowest that holds the study. */
export const formatOf = (study: Study): 1 | 2 => (OF_FORMAT_2.some((uses) => uses(study)) ? 2 : 1)
