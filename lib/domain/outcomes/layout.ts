// The order of a table's rows, and the parts of them that figures are given for. Sums are taken in this order, whatever
// the order of the files, so that they agree to the last bit.
import { compareText, ensure, groupBy, unique } from '../collections'
import { lacks } from '../gates'
import { sum } from '../numbers'
import { isSampled } from '../sample'
import { measurementsOf, measuresOf, telemetryOf, type Measures } from '../scoring/telemetry'
import type { ReviewRules, Settings } from '../settings'
import { byName, clusterOf, isFailed, type Answer, type AnswerName, type Question, type Run } from '../study'
import type { Design, OutcomeTable, Part, SystemRows } from './table'

/** What the layout needs of a question. */
export type QuestionEntry = Pick<Question, 'id' | 'tags' | 'cluster' | 'panel'> & { hasRequiredFacts: boolean }

/** Likewise of an answer. `at` says which it is. */
export interface AnswerEntry extends AnswerName, Measures {
  at: number
  /** The places in `official.measured` of the fields that it lacks, if there are any. */
  lacking?: number[]
}

export function entryOf(answer: Answer, at: number, measured: string[]): AnswerEntry {
  const { system, seed, question } = answer
  const places = isFailed(answer) ? [] : measured.flatMap((field, place) => (lacks(answer, field) ? place : []))
  const lacking = places.length > 0 ? places : undefined
  return { system, seed, question, at, isFailed: isFailed(answer), measures: measuresOf(answer), lacking }
}

function designOf(questions: QuestionEntry[], rules: ReviewRules): Design {
  const clusters = [...groupBy(questions.keys(), (at) => clusterOf(questions[at]!)).values()]
  const clusterAt = new Int32Array(questions.length)
  clusters.forEach((members, cluster) => members.forEach((at) => (clusterAt[at] = cluster)))
  return {
    questions: new Map(questions.map(({ id }, at) => [id, at])),
    clusterAt,
    clusters: clusters.length,
    evenness: questions.length ** 2 / (clusters.length * sum(clusters.map(({ length }) => length ** 2))),
    inSample: Uint8Array.from(clusters, ([at]) => +isSampled(rules, clusterOf(questions[at!]!))),
    panels: [...groupBy(clusters.keys(), (at) => questions[clusters[at]![0]!]!.panel).values()],
  }
}

/** The ids of the questions in each slice. */
function slicesOf(questions: QuestionEntry[]): [string, string[]][] {
  const slices = new Map<string, string[]>()
  for (const { id, tags, panel } of questions)
    for (const slice of [...unique(tags).map((tag) => `tag:${tag}`), ...(panel ? [`panel:${panel}`] : [])])
      ensure(slices, slice, () => []).push(id)
  return [...slices].sort(([a], [b]) => compareText(a, b))
}

export function layOut(
  settings: Settings,
  given: QuestionEntry[],
  entries: AnswerEntry[],
  allRuns: Run[],
): Pick<OutcomeTable, 'design' | 'systems' | 'exposures'> & { answers: AnswerEntry[] } {
  const questions = given.toSorted((a, b) => compareText(a.id, b.id))
  const [ids, slices] = [questions.map(({ id }) => id), slicesOf(questions)]
  const answers = entries.toSorted(
    (a, b) => compareText(a.system, b.system) || compareText(a.question, b.question) || a.seed - b.seed,
  )
  const rowsOf = groupBy(answers.keys(), (row) => answers[row]!.system)
  const drafts = [...groupBy(allRuns, (run) => run.system)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, runs]) => {
      const own = rowsOf.get(id) ?? []
      const byQuestion = groupBy(own, (row) => answers[row]!.question)
      const partOn = (some: string[]): Part => {
        const rows = Int32Array.from(some.flatMap((question) => byQuestion.get(question) ?? []))
        return { rows, absent: some.length * runs.length - rows.length }
      }
      const listed = new Set(runs.flatMap((run) => run.exposed_questions ?? []))
      const [exposed, unexposed] = [true, false].map((is) =>
        listed.size ? ids.filter((question) => listed.has(question) === is) : [],
      )
      const byExposure = listed.size ? Object.entries({ exposed: exposed!, unexposed: unexposed! }) : []
      const given = own.map((row) => answers[row]!).sort(byName)
      const bySeed = groupBy(given, ({ seed }) => seed)
      const telemetry = telemetryOf(given, runs)
      const system: SystemRows = {
        id,
        runs: runs.sort((a, b) => a.seed - b.seed).map((run) => ({ run, answers: bySeed.get(run.seed)?.length ?? 0 })),
        all: { rows: Int32Array.from(own), absent: ids.length * runs.length - own.length },
        slices: new Map([...slices, ...byExposure].map(([slice, some]) => [slice, partOn(some)])),
        telemetry,
        measurements: measurementsOf(
          own.map((row) => answers[row]!),
          telemetry,
        ),
      }
      return { system, partOn, exposed: exposed!.length, unexposed: unexposed! }
    })
  return {
    answers,
    design: designOf(questions, settings.review),
    systems: drafts.map(({ system }) => system),
    exposures: drafts
      .filter(({ system }) => system.slices.has('exposed'))
      .map(({ system, exposed, unexposed }) => ({
        id: system.id,
        exposed,
        unexposed: drafts.map(({ partOn }) => partOn(unexposed)),
      })),
  }
}
