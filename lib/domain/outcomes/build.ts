import { hasPairs } from '../checks'
import { unique } from '../collections'
import { decideWithoutHumans, opinionsOn, type Considered } from '../final-labels'
import { listPairs, tabulatePairs, type ListedPair } from '../preferences/pairs'
import { isSampled } from '../sample'
import { SCORERS, settingsUnder, type ScorerVersion } from '../scorer'
import { sentencesOf } from '../sentences-of'
import { withCitations, type Settings } from '../settings'
import { clusterOf, isFailed, runsOf, type Pair, type Run, type Study } from '../study'
import { checkIndexer } from './bare-checks'
import { addCalls, callsInOrder, copyCalls, type DraftCalls, type Span } from './calls'
import { entryReader, makingsOf, rowCopier, type Carried, type DraftRows, type Makings } from './carry'
import { eachColumn, picked, withRoom } from './columns'
import { entryOf, layOut, type AnswerEntry, type QuestionEntry } from './layout'
import { recordHumans, verdictIn } from './record'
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
  private readonly draft: DraftRows
  private placeOf: ReturnType<typeof checkIndexer>
  private readonly judges: DraftCalls = new Map()
  private readonly questions = new Map<string, QuestionEntry>()
  private readonly entries: AnswerEntry[] = []
  private readonly pairs: ListedPair[][] = []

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
  }

  /**
   * Takes over these rows of a table of the same scorer and settings, and its questions but for those that are `gone`. It comes
   * before any `add`, and uses that table up.
   */
  carry(from: Carried, rows: number[], gone: Set<string>): this {
    const { table, makings } = from
    const { first } = table.answers
    for (const question of makings.questions) if (!gone.has(question.id)) this.questions.set(question.id, question)
    const [entryAt, copyRow] = [entryReader(from), rowCopier(table, this.draft)]
    for (const row of rows) {
      const span = this.openRow(entryAt(row, this.entries.length), first[row + 1]! - first[row]!)
      copyRow(row, span)
      copyCalls(this.judges, table, row, span)
    }
    this.placeOf = checkIndexer(this.draft.settings.rubric, this.draft.checks)
    return this
  }

  add(given: Study): this {
    const { settings } = this.draft
    const part = { ...given, settings }
    const sampled = new Set(part.questions.filter((question) => isSampled(settings.review, clusterOf(question))))
    for (const { id, tags, cluster, panel, facts } of part.questions)
      this.questions.set(id, { id, tags, cluster, panel, hasRequiredFacts: facts.some((fact) => fact.required) })
    const consider = opinionsOn(part)
    for (const answer of part.answers) {
      const one = consider(answer)
      this.addRow(one, sampled.has(one.question))
    }
    if (hasPairs(settings.rubric)) this.pairs.push(listPairs(part))
    return this
  }

  private openRow(entry: AnswerEntry, outcomes: number): Span {
    const { draft } = this
    const row = this.entries.push(entry) - 1
    const [first, end] = [draft.answers.first[row]!, draft.answers.first[row]! + outcomes]
    if (row + 2 > draft.answers.first.length) draft.answers = eachColumn(draft.answers, (own) => withRoom(own, row + 2))
    if (end > draft.outcomes.check.length) draft.outcomes = eachColumn(draft.outcomes, (own) => withRoom(own, end))
    draft.answers.first[row + 1] = end
    return { row, first, end }
  }

  private addRow(one: Considered, inSample: boolean): void {
    const { draft } = this
    const { answer, question, checks, opinions } = one
    const span = this.openRow(entryOf(answer, this.entries.length, draft.settings.official.measured), checks.length)
    const [{ row, first }, { settings, answers, outcomes }] = [span, draft]
    const isAsked = hasPairs(settings.rubric) ? checks.some(({ automatic }) => !automatic) : !isFailed(answer)
    const cites = answer.citations.length > 0
    answers.marks[row] = (isAsked ? MARK.wanted : 0) | (inSample ? MARK.sampled : 0) | (cites ? MARK.cites : 0)
    if (SCORERS[this.version].estimates && cites) answers.sentences[row] = sentencesOf(question, answer)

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
    for (const review of one.judges) addCalls(this.judges, review, checks, span)
  }

  finish(listed: Run[]): Tabulated {
    const runs = runsOf({ runs: listed, answers: this.entries })
    const [{ draft }, questions] = [this, [...this.questions.values()]]
    const cites = draft.settings.rubric.citations ?? draft.answers.marks.some((marks) => marks & MARK.cites)
    const settings = withCitations(draft.settings, cites)
    const { answers, ...layout } = layOut(settings, questions, this.entries, runs)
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
      hasRequiredFacts: questions.some(({ hasRequiredFacts }) => hasRequiredFacts),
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
      judges: callsInOrder(this.judges, order, places),
      pairs: paired?.pairs,
      unmeasured: settings.official.measured.map(
        (_, at) => answers.filter(({ lacking }) => lacking?.includes(at)).length,
      ),
    }
    return { table, order, runs, pairs: paired?.listed ?? [] }
  }

  /** What `carry` needs beside the finished table. */
  makings({ order }: Tabulated): Makings {
    return makingsOf(
      [...this.questions.values()],
      Array.from(order, (at) => this.entries[at]!),
    )
  }
}

export const tabulate = (study: Study, version: ScorerVersion): Tabulated =>
  new Tabulator(study.settings, version).add(study).finish(study.runs)
