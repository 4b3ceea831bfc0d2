import { agreeAt, forEachUnit } from '../agreement'
import { isSplit } from '../final-labels'
import type { View } from '../outcomes/view'
import type { Opening } from './opening'
import { addPart, lowestFirst, type Behind, type Contribution } from './parts'

/** The checks on which labels differ: in a group at all, and on a question by more than a scale's tolerance. */
export function behindSplits(view: View, group: number, { question, check: id }: Opening): Behind {
  const { checks, answers, design } = view.table
  const found: Behind = { kind: 'split', parts: [], of: 0 }
  const asked = design.questions.get(question ?? '')
  forEachUnit(view, (unit, place, row) => {
    const check = checks[place]!
    if (question ? answers.question[row] !== asked || (id && check.id !== id) : check.group !== group) return
    const chosen = unit.chosen.slice(0, unit.size)
    found.of++
    if (question ? !agreeAt(check, chosen) : isSplit(chosen))
      addPart(found.parts, { row, earned: 0, possible: 1, labels: chosen.map((option) => check.options[option]!.id) })
  })
  return found
}

/** How many of the labels on each check match, or with `truth` how many pairs of labels have that one. */
export function behindMatches(view: View, group: number, { truth, label, reviewers: two }: Opening): Behind {
  const { checks, votes } = view.table
  const names = [...votes.reviewers.keys()]
  const parts: Contribution[] = []
  forEachUnit(view, ({ size, chosen, reviewers }, place, row) => {
    const check = checks[place]!
    if (check.group !== group) return
    const labels = chosen.slice(0, size).map((option) => check.options[option]!.id)
    let [pairs, matches, shown] = [0, 0, labels]
    for (let a = 0; a < size; a++)
      for (let b = 0; b < size; b++) {
        if (a === b || (truth && labels[a] !== truth) || (label && labels[b] !== label)) continue
        // A cell of the table counts two equal labels once.
        if (label && label === truth && a > b) continue
        if (two && `${names[reviewers[a]!]}+${names[reviewers[b]!]}` !== two) continue
        if (two) shown = [labels[a]!, labels[b]!]
        pairs++
        matches += +(labels[a] === labels[b])
      }
    if (pairs === 0) return
    addPart(parts, {
      row,
      labels: shown,
      ...(truth ? { earned: matches, possible: pairs } : { earned: matches / pairs, possible: 1 }),
    })
  })
  return { kind: 'matched', parts: parts.sort(lowestFirst), of: parts.length }
}
