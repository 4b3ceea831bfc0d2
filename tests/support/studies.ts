// Made-up studies for tests. A script writes every label; `kind: 'human'` only exercises the rules.
import { reportOf } from '@/lib/domain/report'
import { studyOf } from '@/lib/folder/assemble'
import { parseFolder } from '@/lib/folder/parse'

export const range = (length) => Array.from({ length }, (_, at) => at + 1)

export function filesOf({ study, ...rows }) {
  const files = new Map(
    Object.entries(rows).map(([kind, list]) => [
      `${kind}.jsonl`,
      Buffer.concat(list.map((row) => Buffer.from(`${JSON.stringify(row)}\n`))),
    ]),
  )
  return study ? files.set('study.json', Buffer.from(JSON.stringify({ format: 1, name: 'trial', ...study }))) : files
}

export const read = (folder) => studyOf(parseFolder(folder instanceof Map ? folder : filesOf(folder)))
export const score = (folder) => reportOf(read(folder))
export const rowsIn = (files, name) =>
  Buffer.from(files.get(name) ?? '')
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

const SYSTEMS = ['Zorvex 1B', 'Quillon 2B']

/** Every answer differs, and has the checks fact:f1 (critical), fact:f2, safety and citation:c1. */
export function sample({ questions = 3, systems = SYSTEMS, seeds = [7717], study = {} } = {}) {
  const runs = systems.flatMap((system) =>
    seeds.map((seed) => ({ system, seed, model_revision: 'revision-4242', contamination: 'None known.' })),
  )
  return {
    study: { statistics: { draws: 200 }, ...study },
    questions: range(questions).map((n) => ({
      id: `q${n}`,
      question: `How is lantern ${n} lit?`,
      evidence: [{ id: 'S1', title: 'Card', text: `Trim the wick of lantern ${n}, then light it.` }],
      facts: [
        { id: 'f1', text: 'Trim the wick.', critical: true },
        { id: 'f2', text: 'Light it.' },
      ],
    })),
    runs,
    answers: runs.flatMap(({ system, seed }) =>
      range(questions).map((n) => {
        const way = (
          (n * 31 + seed * 7 + [...system].reduce((total, letter) => total * 3 + letter.charCodeAt(0), 0)) %
          46_656
        ).toString(36)
        return {
          system,
          seed,
          question: `q${n}`,
          text: `Trim the wick of lantern ${n} [S1]. Then light it in way ${way}.`,
          ttft_ms: 98_761,
        }
      }),
    ),
  }
}

export const GOOD = { 'fact:f1': 'conveyed', 'fact:f2': 'conveyed', safety: 'safe', 'citation:c1': 'supports' }
export const POOR = { ...GOOD, 'fact:f2': 'missing' }

export const named = ({ system, seed, question }) => ({ system, seed, question })
export const human = (answer, reviewer, labels = GOOD, more = {}) => ({
  ...named(answer),
  reviewer,
  kind: 'human',
  blind: true,
  labels,
  ...more,
})
export const judge = (answer, labels = GOOD, more = {}) => ({
  ...named(answer),
  reviewer: 'judge-x',
  kind: 'model',
  labels,
  ...more,
})

/** A study that passes every gate. */
export function reviewed(options = {}, labelsOf = () => GOOD) {
  const folder = sample(options)
  const reviews = folder.answers.flatMap((answer) => {
    const labels = labelsOf(answer)
    return ['ann', 'bob'].map((reviewer) => human(answer, reviewer, labels))
  })
  return { ...folder, reviews }
}

export function faultsOf(action) {
  try {
    action()
  } catch (error) {
    return [error.message, ...error.errors].join('\n')
  }
  return 'no fault'
}
