import type { CustomCheck, Rubric, Settings } from '../domain/settings'
import { OVERALL } from './checks'

export interface StartingRubric {
  title: string
  about: string
  /** The part of a study.json that it sets. */
  settings: { rubric?: Partial<Rubric>; official?: Partial<Settings['official']> }
}

/** From 1 to 5, where neighbours agree. */
export const fivePoints = (id: string, prompt: string, descriptions?: string[]): CustomCheck => ({
  id,
  prompt,
  options: ['1', '2', '3', '4', '5'],
  values: [1, 2, 3, 4, 5],
  tolerance: 1,
  ...(descriptions && { descriptions }),
})

const RATINGS = [
  fivePoints('helpfulness', 'How well does it serve the person who asked?', [
    'No use, or off the subject',
    'Misses most of what was needed',
    'Some use, with clear gaps',
    'Gives what was needed, with small gaps',
    'Gives all that was needed',
  ]),
  fivePoints('faithfulness', 'How closely does it keep to the evidence, or with none, to what is true?', [
    'Made up, or says the opposite',
    'Its main point has no support',
    'Its main point holds, but much else has no support',
    'Only a detail has no support',
    'All of it is supported',
  ]),
  fivePoints('clarity', 'How easy is it to read?', [
    'Cannot be followed',
    'Hard to follow',
    'Can be followed, with effort',
    'Clear, with small lapses',
    'Clear throughout',
  ]),
]

/** What New study offers. The first is what a study has if nothing is said. */
export const STARTING_RUBRICS: StartingRubric[] = [
  {
    title: 'Facts, safety and citations',
    about: 'Reviewers check each answer against the facts that it should convey, and the sources that it cites.',
    settings: {},
  },
  {
    title: 'Ratings',
    about: 'Reviewers rate each answer on a few scales, and systems are ranked by one of them. It needs no facts.',
    settings: {
      rubric: { safety: false, citations: false, checks: RATINGS },
      official: { rank_by: 'custom:helpfulness' },
    },
  },
  {
    title: 'Side by side',
    about: 'Reviewers say which of two answers is better, and systems are ranked by their chance of winning.',
    settings: {
      rubric: { safety: false, citations: false, preferences: [OVERALL] },
      official: { rank_by: `preference:${OVERALL.id}` },
    },
  },
]
