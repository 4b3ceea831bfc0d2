import { z } from 'zod'
import type { Check } from '../checks'
import { sum } from '../numbers'
import { optionFor } from '../option-for'
import type { Labels, Probabilities } from '../study'

function objectIn(text: string): Record<string, unknown> {
  try {
    // Models that ignore the schema often put the right object in a code fence.
    return z.looseObject({}).parse(JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, '')))
  } catch {
    return {}
  }
}

const named = z.union([z.string(), z.number().transform(String)])
const verdict = z.union([
  named.transform((label) => ({ label, probabilities: undefined })),
  z.object({
    label: named,
    probabilities: z.record(z.string(), z.number().nonnegative()).optional().catch(undefined),
  }),
])

/** A check with no usable label is left out, which the audit counts as a refusal. */
export function readReply(text: string, checks: Check[]): { labels: Labels; probabilities?: Probabilities } {
  const reply = objectIn(text)
  const labels: Labels = {}
  const probabilities: Probabilities = {}
  for (const { id, options, scale } of checks) {
    const given = verdict.safeParse(reply[id]).data
    const label = given && optionFor({ options, values: scale?.values }, given.label)
    if (!given || !label) continue
    labels[id] = label
    const weights = options.map((option) => given.probabilities?.[option] ?? NaN)
    const total = sum(weights)
    if (total > 0 && total < Infinity)
      probabilities[id] = Object.fromEntries(options.map((option, at) => [option, weights[at]! / total]))
  }
  return Object.keys(probabilities).length ? { labels, probabilities } : { labels }
}
