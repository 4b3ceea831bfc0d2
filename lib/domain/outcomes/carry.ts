// Rows pass from one table to the next, so that a study that gains or loses answers is not read again in whole.
import { ensure } from '../collections'
import { MEASURED } from '../table-fields'
import type { Span } from './calls'
import type { AnswerEntry, QuestionEntry } from './layout'
import { reserve, type Recorded } from './record'
import { CELL, HEAD, type Answers, type OutcomeTable } from './table'

/** What a table was laid out from, and does not hold. */
export interface Makings {
  questions: QuestionEntry[]
  /** By field that any answer has, what each row recorded, or NaN. */
  measures: [string, Float64Array][]
  /** By row, the places in `official.measured` of the fields that it lacks. */
  lacking: Map<number, number[]>
}

export interface Carried {
  table: OutcomeTable
  makings: Makings
}

/** A table's columns while it is made. */
export type DraftRows = Recorded & { answers: Pick<Answers, 'sentences'> }

/** `entries` are in the table's order. */
export function makingsOf(questions: QuestionEntry[], entries: AnswerEntry[]): Makings {
  const recorded = MEASURED.filter((field) => entries.some(({ measures }) => measures?.[field] !== undefined))
  const lacking = new Map<number, number[]>()
  entries.forEach((entry, row) => entry.lacking && lacking.set(row, entry.lacking))
  const columnOf = (field: string): Float64Array => new Float64Array(entries.map((one) => one.measures?.[field] ?? NaN))
  return { questions, measures: recorded.map((field) => [field, columnOf(field)]), lacking }
}

/** Gives a row's entry as it was, but for `at`. */
export function entryReader({ table, makings }: Carried): (row: number, at: number) => AnswerEntry {
  const { answers, design } = table
  const questions = [...design.questions.keys()]
  const systems = table.systems.flatMap(({ id, all }) => new Array<string>(all.rows.length).fill(id))
  return (row, at) => {
    let measures: AnswerEntry['measures']
    for (const [field, column] of makings.measures)
      if (!Number.isNaN(column[row])) (measures ??= {})[field] = column[row]!
    return {
      system: systems[row]!,
      seed: answers.seed[row]!,
      question: questions[answers.question[row]!]!,
      at,
      isFailed: !!answers.isFailed[row],
      measures,
      lacking: makings.lacking.get(row),
    }
  }
}

/** Copies a row's columns and votes. A check or reviewer that no copied row has is left behind. */
export function rowCopier(from: OutcomeTable, to: DraftRows): (row: number, span: Span) => void {
  const [checks, names] = [new Map<number, number>(), [...from.votes.reviewers.keys()]]
  const { votes } = to
  return (row, { row: into, first, end }) => {
    const { answers, outcomes } = to
    const [start, size] = [from.answers.first[row]!, end - first]
    for (let nth = 0; nth < size; nth++) {
      const [at, was] = [first + nth, start + nth]
      const check = from.outcomes.check[was]!
      outcomes.check[at] = ensure(checks, check, () => to.checks.push(from.checks[check]!) - 1)
      outcomes.unaided[at] = from.outcomes.unaided[was]!
      outcomes.timely[at] = from.outcomes.timely[was]!
      outcomes.human[at] = from.outcomes.human[was]!
      outcomes.isRuled[at] = from.outcomes.isRuled[was]!
    }
    answers.marks[into] = from.answers.marks[row]!
    answers.sentences[into] = from.answers.sentences[row]!
    const [cells, voters] = [from.answers.votesAt[row]!, (answers.voters[into] = from.answers.voters[row]!)]
    const [width, at] = [HEAD + size, (answers.votesAt[into] = reserve(votes, voters * (HEAD + size)))]
    votes.cells.set(from.votes.cells.subarray(cells, cells + voters * width), at)
    for (let cell = at + CELL.reviewer; cell < at + voters * width; cell += width)
      votes.cells[cell] = ensure(votes.reviewers, names[votes.cells[cell]!]!, () => votes.reviewers.size)
  }
}
