import { compareText } from '../domain/collections'
import { drawOf } from '../domain/sample'
import type { Settings } from '../domain/settings'
import { clusterOf, type Question } from '../domain/study'
import { jsonLinesFile } from './json'

/** For readers. It follows from study.json, so an import passes over it. */
export const DRAWS = 'sample/draws.jsonl'

export interface Drawn {
  settings: Settings
  questions: Pick<Question, 'id' | 'cluster'>[]
}

export function drawsFile({ settings, questions }: Drawn): Uint8Array {
  const { seed, share } = settings.review.sample!
  return jsonLinesFile(
    questions
      .toSorted((a, b) => compareText(a.id, b.id))
      .map((question) => {
        const draw = drawOf(seed, clusterOf(question))
        return { question: question.id, cluster: clusterOf(question), draw, in_sample: draw < share }
      }),
  )
}
