import { compareText, ensure, groupBy, unique } from '../collections'
import type { DecidedAnswer } from '../final-labels'
import { METRICS, perMetric, type Metric } from '../metrics'
import { ratio } from '../numbers'
import type { Estimate } from '../report-schema'
import { clusterOf, isFailed, runsOf, type Question, type Run, type Study } from '../study'
import { addTally, emptyTally, hasStrictPass, tallyAnswer, type Labelled, type Tallies, type Tally } from './tally'

/** The questions in a fixed order, with the clusters and panels that resampling draws from. */
export interface Design {
  questions: Question[]
  clusters: number
  clusterAt: Map<Question, number>
  /** The clusters of each panel. */
  panels: number[][]
  slices: Map<string, Question[]>
}

/** One system's answers, tallied per question over its seeds. */
export interface Scorecard {
  system: string
  runs: Run[]
  answers: DecidedAnswer[]
  byQuestion: Map<Question, { answers: DecidedAnswer[]; tallies: Tallies }>
  slices: Map<string, Question[]>
}

export function designOf(study: Study): Design {
  const questions = study.questions.toSorted((a, b) => compareText(a.id, b.id))
  const clusters = [...groupBy(questions, clusterOf).values()]
  const slices = new Map<string, Question[]>()
  for (const question of questions) {
    const ids = [
      ...unique(question.tags).map((tag) => `tag:${tag}`),
      ...(question.panel ? [`panel:${question.panel}`] : []),
    ]
    for (const id of ids) ensure(slices, id, () => []).push(question)
  }
  return {
    questions,
    clusters: clusters.length,
    clusterAt: new Map(clusters.flatMap((members, at) => members.map((question) => [question, at] as const))),
    panels: [...groupBy(clusters.keys(), (at) => clusters[at]![0]!.panel).values()],
    slices: new Map([...slices].sort(([a], [b]) => compareText(a, b))),
  }
}

function exposureSlices(design: Design, runs: Run[]): [string, Question[]][] {
  const exposed = new Set(runs.flatMap((run) => run.exposed_questions ?? []))
  if (exposed.size === 0) return []
  return [
    ['exposed', design.questions.filter((question) => exposed.has(question.id))],
    ['unexposed', design.questions.filter((question) => !exposed.has(question.id))],
  ]
}

export const byName = ({ answer: a }: DecidedAnswer, { answer: b }: DecidedAnswer): number =>
  compareText(a.system, b.system) || a.seed - b.seed || compareText(a.question, b.question)

/** `labelsOf` lets a caller ask what the scores would be under other labels. */
export function scorecardsOf(
  study: Study,
  design: Design,
  decided: DecidedAnswer[],
  labelsOf: (answer: DecidedAnswer) => Labelled[] = (answer) => answer.decisions,
): Scorecard[] {
  const strictPass = hasStrictPass(study)
  const bySystem = groupBy(decided, ({ answer }) => answer.system)
  return [...groupBy(runsOf(study), (run) => run.system)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([system, runs]) => {
      // Sums are taken in one order, whatever the order of the files, so that they agree to the last bit.
      const answers = (bySystem.get(system) ?? []).sort(byName)
      const byQuestion: Scorecard['byQuestion'] = new Map()
      for (const one of answers) {
        const entry = ensure(byQuestion, one.question, () => ({ answers: [], tallies: perMetric(emptyTally) }))
        const tallies = tallyAnswer(labelsOf(one), isFailed(one.answer), study.settings.rubric, strictPass)
        entry.answers.push(one)
        for (const metric of METRICS) addTally(entry.tallies[metric], tallies[metric])
      }
      const slices = new Map([...design.slices, ...exposureSlices(design, runs)])
      return { system, runs: runs.sort((a, b) => a.seed - b.seed), answers, byQuestion, slices }
    })
}

export const answersTo = (card: Scorecard, questions: Question[]): DecidedAnswer[] =>
  questions.flatMap((question) => card.byQuestion.get(question)?.answers ?? [])

export interface Score extends Tally {
  value: number | null
  missing?: Estimate['missing']
}

export function scoreOf(card: Scorecard, questions: Question[], metric: Metric): Score {
  const total = emptyTally()
  let absent = questions.length * card.runs.length
  for (const question of questions) {
    const entry = card.byQuestion.get(question)
    if (!entry) continue
    addTally(total, entry.tallies[metric])
    absent -= entry.answers.length
  }
  const value = ratio(total.earned, total.possible)
  if (value === null && (absent === 0 || card.answers.length > 0))
    return { ...total, value, missing: { code: 'nothing', count: 0 } }
  if (absent > 0) return { ...total, value: null, missing: { code: 'absent', count: absent } }
  if (total.open > 0) return { ...total, value: null, missing: { code: 'open', count: total.open } }
  return { ...total, value }
}

export const valuesOf = (card: Scorecard, questions: Question[]): Record<Metric, { value: number | null }> =>
  perMetric((metric) => ({ value: scoreOf(card, questions, metric).value }))
