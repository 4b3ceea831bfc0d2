import { namesOf } from '../../domain/readings'
import type { Run } from '../../domain/study'
import { createMasker } from '../../domain/text/shown-text'

/** For what was written by someone who could see the systems. Every doubtful word is hidden too. */
export function noteMasker(runs: Run[]): (text: string) => string {
  const masker = createMasker(namesOf(runs), { hide: namesOf(runs), keep: [] })
  return (text) => masker.show(text).shown
}
