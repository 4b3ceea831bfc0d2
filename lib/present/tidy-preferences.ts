import { compareText, indexBy } from '../domain/collections'
import { answersIn } from '../domain/preferences/sides'
import { answerKey, pairKey, type Study } from '../domain/study'
import type { Cell, LabelFilter, Tidy } from './label-sets'

// prettier-ignore
const COLUMNS = [
  'question', 'seed', 'system_a', 'system_b', 'check', 'prompt', 'reviewer', 'kind', 'variant', 'label', 'winner',
  'blind', 'copied', 'length_a', 'length_b', 'note',
]

/** A row for each preference on each prompt. `system_a` was shown first, and a tie has no winner. */
export function tidyPreferences(study: Study, { system, tag, check }: LabelFilter): Tidy {
  const [questions, answers] = [indexBy(study.questions, ({ id }) => id), indexBy(study.answers, answerKey)]
  const prompts = (study.settings.rubric.preferences ?? []).filter(({ id }) => !check || check === `preference:${id}`)
  const chosen = (study.preferences ?? [])
    .filter(
      ({ a, b, question }) =>
        (!system || a === system || b === system) && (!tag || questions.get(question)!.tags.includes(tag)),
    )
    .sort((one, other) => compareText(pairKey(one), pairKey(other)))
  function* rows(): Generator<Cell[]> {
    for (const row of chosen) {
      const { question, seed, a, b, reviewer, kind, variant = null, blind = false, copied = false, note = null } = row
      const lengths = answersIn(row)
        .map((name) => answers.get(answerKey(name)))
        .map((answer) => (answer ? [...answer.shown].length : null))
      for (const { id, prompt } of prompts) {
        const label = row.labels[id] ?? null
        const winner = label === 'a' || label === 'b' ? row[label] : null
        yield [
          ...[question, seed, a, b, `preference:${id}`, prompt, reviewer, kind, variant],
          ...[label, winner, blind, copied, ...lengths, note],
        ]
      }
    }
  }
  return { columns: COLUMNS, rows: rows() }
}
