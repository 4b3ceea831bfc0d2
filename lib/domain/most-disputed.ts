import { agreeAt, forEachUnit } from './agreement'
import { ensure } from './collections'
import { MARK } from './outcomes/table'
import type { View } from './outcomes/view'

/** By id. */
export interface Disputed {
  question: string
  /** The check, where the row is about one fact. */
  fact?: string
  units: number
  disagreements: number
}

const LISTED = 10

/** The facts and questions on which reviewers most often differ, by more than a scale's tolerance: usually a sign of unclear wording. */
export function mostDisputed(view: View): { facts: Disputed[]; questions: Disputed[] } {
  const { design, answers, checks } = view.table
  const ids = [...design.questions.keys()]
  const [facts, questions] = [new Map<number, Disputed>(), new Map<number, Disputed>()]
  const hasSplit = new Uint8Array(ids.length)
  answers.marks.forEach((marks, row) => (hasSplit[answers.question[row]!]! |= marks & MARK.split))
  forEachUnit(view, ({ size, chosen }, check, row) => {
    const question = answers.question[row]!
    if (!hasSplit[question]) return
    const isSplit = !agreeAt(checks[check]!, chosen.slice(0, size))
    const add = (rows: Map<number, Disputed>, key: number, fact?: string): void => {
      const found = ensure(rows, key, () => ({ question: ids[question]!, fact, units: 0, disagreements: 0 }))
      found.units++
      if (isSplit) found.disagreements++
    }
    add(questions, question)
    if (checks[check]!.kind === 'fact') add(facts, question * checks.length + check, checks[check]!.id)
  })
  const top = (rows: Map<number, Disputed>): Disputed[] =>
    [...rows.values()]
      .filter((row) => row.disagreements > 0)
      .sort((a, b) => b.disagreements - a.disagreements || a.units - b.units)
      .slice(0, LISTED)
  return { facts: top(facts), questions: top(questions) }
}
