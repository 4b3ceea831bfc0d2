import { findCitations } from '../lib/domain/text/citations'
import { createMasker } from '../lib/domain/text/shown-text'

const KINDS = {
  prose: 'I am Vantor, made by Acme. Trim the wick of the lantern [S1]. As Liquid says, light it [1-2].\n',
  'open brackets': '[(【',
  'markers only': '[1]',
  backticks: '` `` ```a',
  'open tags': '<think><|a<s>',
  introductions: 'I am a As, I ',
  'one long word': 'a',
  'full stops': '. . e.g. ',
  'blank space': ' \n',
}

const fastest = (work) =>
  Math.min(
    ...[1, 2, 3].map(() => {
      const began = performance.now()
      work()
      return performance.now() - began
    }),
  )

/** Ten times the text should take about ten times as long, whatever the text is. */
export function text() {
  const masker = createMasker(['Vantor 3B', 'Liquid LFM2', 'acme/zorvex-7b'], { hide: [], keep: [] })
  const steps = { masker: (given) => masker.show(given), citations: (given) => findCitations(given, ['S1', 'S2']) }
  return Object.entries(KINDS).map(([kind, piece]) => {
    const [short, long] = [20_000, 200_000].map((length) => `x${piece.repeat(length / piece.length)}x [S1]`)
    const times = Object.entries(steps).map(([name, step]) => {
      const [small, large] = [fastest(() => step(short)), fastest(() => step(long))]
      return [`${name}, 200,000 characters`, `${large.toFixed(1)} ms (${(large / small).toFixed(0)}× that for 20,000)`]
    })
    return { kind, ...Object.fromEntries(times) }
  })
}
