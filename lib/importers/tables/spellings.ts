import { ensure } from '../../domain/collections'

const loosely = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '')

/** Names as people type them. An accent can be encoded in two ways that look the same, and are one name. */
export class Spellings {
  private readonly same = new Map<string, string>()
  private readonly alike = new Map<string, string>()

  constructor(private readonly onAlike: (first: string, other: string) => void) {}

  /** Takes names that are settled already, however alike. */
  learn(names: Iterable<string>): void {
    for (const name of names) {
      this.same.set(name, name)
      ensure(this.same, name.normalize(), () => name)
      ensure(this.alike, loosely(name), () => name)
    }
  }

  of(name: string): string {
    const known = this.same.get(name) ?? this.same.get(name.normalize())
    if (known !== undefined) return known
    const first = this.alike.get(loosely(name))
    if (first !== undefined) this.onAlike(first, name)
    this.learn([name])
    return name
  }
}
