import type { JudgeCell } from '../../contracts/studies'
import type { Person } from '../access/actor'
import { cellKey } from '../results/figures'
import { figuresFor } from '../results/kept-figures'

/** The twin sets behind one cell of a judge's confusion matrix, as the caller is shown it. */
export const setsInCell = async (actor: Person, name: string, cell: JudgeCell): Promise<number[]> =>
  (await figuresFor(actor, name, 'see_results', 'recent')).cells.get(cellKey(cell)) ?? []
