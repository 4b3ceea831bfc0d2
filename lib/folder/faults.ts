import { Problem } from '../domain/problem'
import { count, plural } from '../present/wording'

const LISTED = 50
const COUNTED = 1000

/** Gathers what is wrong with some files, so that it can all be fixed in one go. */
export class Faults {
  private readonly listed: string[] = []
  /** By row, its place in the two lists: a text for each row would take a tenth as much memory as the rows do. */
  private readonly places = new Map<object, number>()
  private readonly sources: string[] = []
  private readonly lines: number[] = []
  private total = 0
  private readonly whole?: Faults

  /** There is no use in reading on. */
  get isFull(): boolean {
    return this.total > COUNTED
  }

  /** Remembers the file and line that a row came from. */
  locate(row: object, place: string): void {
    const line = /[1-9]\d{0,8}$/.exec(place.slice(-9))?.[0] ?? ''
    const [source, last] = [place.slice(0, place.length - line.length), this.sources.at(-1)]
    this.places.set(row, this.sources.push(source === last ? last : source) - 1)
    this.lines.push(Number(line))
  }

  /** Its place without the line. */
  sourceOf(row: object): string {
    return this.sources[this.places.get(row) ?? -1] ?? 'the study'
  }

  placeOf(row: object): string {
    if (this.whole && !this.places.has(row)) return this.whole.placeOf(row)
    return this.sourceOf(row) + (this.lines[this.places.get(row) ?? -1] || '')
  }

  add(where: string | object, fault: string): void {
    this.note(`${typeof where === 'string' ? where : this.placeOf(where)}: ${fault}`)
  }

  /** For a fault that says where it is itself. */
  note(fault: string): void {
    if (++this.total <= LISTED) this.listed.push(fault)
  }

  /** For some of the rows. It knows where they all came from, and is let go of with those that are read for it. */
  forPart(): Faults {
    return Object.assign(new Faults(), { whole: this })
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
