import { drawOf } from '../../domain/sample'
import { clusterOf, type Question } from '../../domain/study'
import { sha256 } from '../../folder/files'
import type { StudyRecord } from './scope'

/** A number from 0 to 1 that nobody can foresee without the study's secret. */
export const secretShare = (secret: string, ...about: (string | number)[]): number =>
  parseInt(sha256([secret, ...about].join('\t')).slice(0, 13), 16) / 16 ** 13

/** It follows from the secret, so nobody can draw again, and publishing it gives the secret to nobody. */
export const ownSeed = ({ secret }: Pick<StudyRecord, 'secret'>): string => sha256(`${secret}\tsample`).slice(0, 32)

export const seedOf = (study: StudyRecord): string => study.settings.review.sample?.seed ?? ownSeed(study)

/** The ring has this many slots. A cluster's draw says which one its questions lie in. */
export const SLOTS = 2 ** 26

const places = new WeakMap<Question, { secret: string; draw: number; ring: number }>()

export function placeOf(study: StudyRecord, question: Question): { draw: number; ring: number } {
  const { secret } = study
  const known = places.get(question)
  if (known?.secret === secret) return known
  const draw = drawOf(seedOf(study), clusterOf(question))
  const place = { secret, draw, ring: (Math.floor(draw * SLOTS) + secretShare(secret, question.id)) / SLOTS }
  places.set(question, place)
  return place
}
