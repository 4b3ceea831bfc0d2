import { ratio, wilson, zeros } from './numbers'
import { CELL, findReviews, GUESS } from './outcomes/table'
import type { View } from './outcomes/view'
import type { Report } from './report-schema'

export function measuredBlinding({ table, counts }: View): Report['blinding'] {
  const [guesses, places] = [zeros(4), [] as number[]]
  for (let row = 0; row < table.answers.count; row++)
    for (let left = counts[row] ? findReviews(table, row, 'originals', places) : 0; left > 0; left--)
      guesses[table.votes.cells[places[left - 1]! + CELL.guess]!]!++
  const right = guesses[GUESS.right]!
  const guessed = right + guesses[GUESS.wrong]!
  const asked = guessed + guesses[GUESS.declined]!
  if (asked === 0) return null
  const value = ratio(right, guessed)
  const interval = value === null ? { low: null, high: null } : wilson(value, guessed)
  return { asked, guessed, right, value, ...interval, chance: 1 / table.systems.length }
}
