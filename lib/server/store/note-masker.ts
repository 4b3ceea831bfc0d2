import { namesOf } from '../../domain/readings'
import type { Run } from '../../domain/study'
import { createMasker, HIDDEN } from '../../domain/text/shown-text'
import { systemNames } from '../../domain/text/system-names'

const SEED = /(?<=\bseeds? ?[#=:]? ?)-?\d+/gi

/** For what was written by someone who could see the systems. There, a word that could be a name is taken for one. */
export function noteMasker(runs: Run[]): (text: string) => string {
  const names = namesOf(runs)
  const [masker, { pattern }] = [createMasker(names, { hide: names, keep: [] }), systemNames(names)]
  // A system may be called Hidden.
  const hideRest = (part: string): string => part.replace(pattern, HIDDEN).replace(SEED, HIDDEN)
  return (text) => masker.show(text).shown.split(HIDDEN).map(hideRest).join(HIDDEN)
}
