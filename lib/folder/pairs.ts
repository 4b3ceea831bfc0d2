import { z } from 'zod'
import { idSchema as id, type Rubric } from '../domain/settings'
import { describeRun, pairKey, runKey, type Pair, type Preference } from '../domain/study'
import type { Faults } from './faults'
import { row, seedSchema } from './schemas'

const pairName = { question: id, seed: seedSchema, a: id, b: id }

export const PAIR_SCHEMAS = {
  pairs: row(pairName),
  preferences: row({
    ...pairName,
    reviewer: id,
    kind: z.enum(['human', 'model']),
    labels: z.record(z.string(), z.enum(['a', 'b', 'tie'])),
    blind: z.boolean().optional(),
    note: z.string().optional(),
    variant: z.literal('reordered').optional(),
    copied: z.boolean().optional(),
    via: z.string().optional(),
    active_ms: z.number().optional(),
  }),
}

export const preferenceKey = (one: Preference): string => `${pairKey(one)}\t${one.reviewer}\t${one.variant ?? ''}`

/** An unknown field of a human's preference may name people. */
export function publishedPreference(preference: Preference): Preference {
  const { question, seed, a, b, reviewer, kind, labels, blind, note, copied, via, active_ms } = preference
  return kind === 'model'
    ? preference
    : { question, seed, a, b, reviewer, kind, labels, blind, note, copied, via, active_ms }
}

interface Known {
  rubric: Rubric
  questions: { has: (id: string) => boolean }
  /** The keys of the runs. */
  runs: Set<string>
}

export function checkPairs(pairs: Pair[], preferences: Preference[], known: Known, faults: Faults): void {
  const prompts = (known.rubric.preferences ?? []).map((prompt) => prompt.id)
  const all = [...pairs, ...preferences]
  if (all[0] && prompts.length === 0)
    return faults.add(
      all[0],
      'the study has no rubric.preferences to compare by. Add a side-by-side question to its rubric, or import this as a new study',
    )
  for (const pair of all) {
    if (!known.questions.has(pair.question)) faults.add(pair, `question: there is no question "${pair.question}"`)
    if (pair.a === pair.b) faults.add(pair, 'a, b: a pair needs two different systems')
    for (const side of ['a', 'b'] as const) {
      const run = { system: pair[side], seed: pair.seed }
      if (!known.runs.has(runKey(run))) faults.add(pair, `${side}: there is no run of ${describeRun(run)}`)
    }
  }
  for (const preference of preferences) {
    const { kind, labels, blind, variant } = preference

    if (kind === 'human' && variant) faults.add(preference, 'only a model’s preference has a variant')
    for (const prompt in labels)
      if (!prompts.includes(prompt)) faults.add(preference, `labels.${prompt}: the rubric has no such preference`)
    for (const prompt of kind === 'human' && blind ? prompts : [])
      if (!Object.hasOwn(labels, prompt)) faults.add(preference, `labels.${prompt}: has no label`)
  }
}
