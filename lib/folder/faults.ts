import { Problem } from '../domain/problem'
import { count, plural } from '../present/wording'

const LISTED = 50
const COUNTED = 1000

/** Gathers what is wrong with some files, so that it can all be fixed in one go. */
export class Faults {
  private readonly listed: string[] = []
  private readonly places = new Map<object, string>()
  private total = 0

  /** There is no use in reading on. */
  get isFull(): boolean {
    return this.total > COUNTED
  }

  /** Remembers the file and line that a row came from. */
  locate(row: object, place: string): void {
    this.places.set(row, place)
  }

  placeOf(row: object): string {
    return this.places.get(row) ?? 'the study'
  }

  add(where: string | object, fault: string): void {
    this.note(`${typeof where === 'string' ? where : this.placeOf(where)}: ${fault}`)
  }

  /** For a fault that says where it is itself. */
  note(fault: string): void {
    if (++this.total <= LISTED) this.listed.push(fault)
  }

  throwIfAny(): void {
    if (this.total === 0) return
    if (this.isFull)
      throw new Problem('invalid', `The files have more than ${count(COUNTED)} problems.`, [
        ...this.listed,
        '… and more',
      ])
    const more = this.total > LISTED ? [`… and ${count(this.total - LISTED)} more`] : []
    throw new Problem('invalid', `The files have ${plural(this.total, 'problem')}.`, [...this.listed, ...more])
  }
}
