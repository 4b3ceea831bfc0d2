import { hasPairs } from '../checks'
import { unique } from '../collections'
import { decideWithoutHumans, opinionsOn, type Considered } from '../final-labels'
import { lacks } from '../gates'
import { listPairs, tabulatePairs, type ListedPair } from '../preferences/pairs'
import { isSampled } from '../sample'
import { SCORERS, settingsUnder, type ScorerVersion } from '../scorer'
import { sentencesOf } from '../sentences-of'
import { withCitations, type Settings } from '../settings'
import { clusterOf, isFailed, runsOf, type Pair, type Run, type Study } from '../study'
import { checkIndexer } from './bare-checks'
import { addCalls, callsInOrder, type DraftCalls } from './calls'
import { eachColumn, picked, withRoom } from './columns'
import { entryOf, layOut, type AnswerEntry, type QuestionEntry } from './layout'
import { recordHumans, verdictIn, type Recorded } from './record'
import { MARK, type OutcomeTable } from './table'

export interface Tabulated {
  table: OutcomeTable
  /** By row, how many answers were added before that one. */
  order: Int32Array
  /** The pair in each place. */
  pairs: Pair[]
  /** As `runsOf` gives them. */
  runs: Run[]
}

const ints = (): Int32Array => new Int32Array(1)

/** Takes a study a part at a time, and keeps none of its texts. Rows stand in the order that they came until the end. */
export class Tabulator {
  private readonly draft: Recorded & { answers: Record<'sentences', Int32Array> }
  private readonly placeOf: ReturnType<typeof checkIndexer>
  private readonly judges: DraftCalls = new Map()
  private readonly questions: QuestionEntry[] = []
  private readonly entries: AnswerEntry[] = []
  private readonly pairs: ListedPair[][] = []
  private readonly unmeasured: number[]
  private hasRequiredFacts = false
  private cites = false

  constructor(
    given: Settings,
    private readonly version: ScorerVersion,
  ) {
    const settings = settingsUnder(version, given)
    this.draft = {
      settings,
      checks: [],
      answers: { first: ints(), marks: new Uint16Array(1), votesAt: ints(), voters: ints(), sentences: ints() },
      outcomes: { check: ints(), unaided: ints(), timely: ints(), human: ints(), isRuled: new Uint8Array(1) },
      votes: { cells: ints(), used: 0, reviewers: new Map() },
    }
    this.placeOf = checkIndexer(settings.rubric, this.draft.checks)
    this.unmeasured = settings.official.measured.map(() => 0)
  }

  add(given: Study): this {
    const { settings } = this.draft
    const part = { ...given, settings }
    const sampled = new Set(part.questions.filter((question) => isSampled(settings.review, clusterOf(question))))
    for (const { id, tags, cluster, panel, facts } of part.questions) {
      this.questions.push({ id, tags, cluster, panel })
      this.hasRequiredFacts ||= facts.some((fact) => fact.required)
    }
    const consider = opinionsOn(part)
    for (const answer of part.answers) {
      const one = consider(answer)
      this.addRow(one, sampled.has(one.question))
    }
    if (hasPairs(settings.rubric)) this.pairs.push(listPairs(part))
    return this
  }

  private addRow(one: Considered, inSample: boolean): void {
    const { draft } = this
    const { answer, question, checks, opinions } = one
    const row = this.entries.push(entryOf(answer, this.entries.length)) - 1
    const [first, end] = [draft.answers.first[row]!, draft.answers.first[row]! + checks.length]
    if (row + 2 > draft.answers.first.length) draft.answers = eachColumn(draft.answers, (own) => withRoom(own, row + 2))
    if (end > draft.outcomes.check.length) draft.outcomes = eachColumn(draft.outcomes, (own) => withRoom(own, end))

    const { settings, answers, outcomes } = draft
    const isAsked = hasPairs(settings.rubric) ? checks.some(({ automatic }) => !automatic) : !isFailed(answer)
    answers.first[row + 1] = end
    answers.marks[row] = (isAsked ? MARK.wanted : 0) | (inSample ? MARK.sampled : 0)
    this.cites ||= answer.citations.length > 0
    if (SCORERS[this.version].estimates && answer.citations.length)
      answers.sentences[row] = sentencesOf(question, answer)
    if (!isFailed(answer))
      settings.official.measured.forEach((field, at) => (this.unmeasured[at]! += +lacks(answer, field)))

    const [all, claims] = [opinions.judges, unique(answer.citations.map(({ claim }) => claim))]
    const inTime = all.filter(({ late }) => !late)
    const { check, unaided, timely } = outcomes
    checks.forEach((own, nth) => {
      const at = first + nth
      const bare = draft.checks[(check[at] = this.placeOf(own, claims))]!
      unaided[at] = verdictIn(bare, decideWithoutHumans(own, all))
      timely[at] = inTime.length < all.length ? verdictIn(bare, decideWithoutHumans(own, inTime)) : unaided[at]
    })
    recordHumans(draft, row, one)
    for (const review of one.judges) addCalls(this.judges, review, checks, first)
  }

  finish(listed: Run[]): Tabulated {
    const runs = runsOf({ runs: listed, answers: this.entries })
    const { draft, unmeasured, hasRequiredFacts } = this
    const settings = withCitations(draft.settings, draft.settings.rubric.citations ?? this.cites)
    const { answers, ...layout } = layOut(settings, this.questions, this.entries, runs)
    const order = Int32Array.from(answers, ({ at }) => at)
    const came = draft.answers.first
    const [first, places] = [new Int32Array(order.length + 1), new Int32Array(came[order.length]!)]
    order.forEach((from, row) => {
      let to = first[row]!
      for (let at = came[from]!; at < came[from + 1]!; at++) places[to++] = at
      first[row + 1] = to
    })
    const paired = hasPairs(settings.rubric) ? tabulatePairs(settings, this.pairs.flat(), layout) : undefined
    const table: OutcomeTable = {
      ...layout,
      settings,
      rules: SCORERS[this.version],
      hasRequiredFacts,
      checks: draft.checks,
      answers: {
        ...eachColumn(draft.answers, (column) => picked(column, order)),
        count: order.length,
        question: Int32Array.from(answers, (answer) => layout.design.questions.get(answer.question)!),
        seed: Float64Array.from(answers, (answer) => answer.seed),
        isFailed: Uint8Array.from(answers, (answer) => +answer.isFailed),
        first,
      },
      outcomes: eachColumn(draft.outcomes, (column) => picked(column, places)),
      votes: { ...draft.votes, cells: draft.votes.cells.slice(0, draft.votes.used) },
      judges: callsInOrder(this.judges, places),
      pairs: paired?.pairs,
      unmeasured,
    }
    return { table, order, runs, pairs: paired?.listed ?? [] }
  }
}

export const tabulate = (study: Study, version: ScorerVersion): Tabulated =>
  new Tabulator(study.settings, version).add(study).finish(study.runs)
