import { Shelf } from './shelf'
import type { Draft, Item } from './work-routes'

/** Something that a person has done and the server has not acknowledged. */
export interface Letter<T extends Item> {
  key: string
  at: number
  action: 'submit' | 'revise' | 'later' | 'recuse'
  item: T
  draft: Draft
  /** Why the server would not take it. A refused letter stays until its writer has seen that. */
  refusal?: { message: string; isKept: boolean; code?: string }
}

export const hasLabels = ({ action }: Letter<Item>): boolean => action === 'submit' || action === 'revise'

/** What a letter left by version 0.1.0 changes: the earliest version that it can have, so that any later one is a conflict. */
export const earliestVersion = ({ action, item }: Letter<Item>): number =>
  Number(action === 'revise' || !!('proposal' in item ? item.proposal : item.reopened))

/** The start of a revision to what a letter says. */
export const draftAfter = (letter: Letter<Item>): Draft => ({
  version: earliestVersion(letter),
  ...letter.draft,
  activeMs: 0,
  follows: [...(letter.draft.follows ?? []), letter.key],
})

/** `crypto.randomUUID` is missing on plain http, which is how volunteers on a local network connect. */
const randomKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('')

export class Outbox<T extends Item> extends Shelf<Letter<T>> {
  post(action: Letter<T>['action'], item: T, draft: Draft): Letter<T> {
    if (action !== 'later') this.dropRefused(item)
    const key = randomKey()
    // Strictly after the others, so that a revision is sent after the review it revises even if the clock steps back.
    this.set(key, { key, at: Math.max(Date.now(), ...this.letters().map(({ at }) => at + 1)), action, item, draft })
    return this.get(key)!
  }

  refuse(letter: Letter<T>, refusal: Letter<T>['refusal']): void {
    // A revision says all that the letter before it did.
    if (hasLabels(letter)) this.dropRefused(letter.item)
    this.set(letter.key, { ...letter, refusal })
  }

  pending(): Letter<T>[] {
    return this.letters().filter((letter) => !letter.refusal)
  }

  refused(): Letter<T>[] {
    return this.letters().filter((letter) => letter.refusal)
  }

  private dropRefused({ id }: T): void {
    for (const letter of this.refused()) if (letter.item.id === id) this.delete(letter.key)
  }

  letters(): Letter<T>[] {
    return this.entries()
      .map(([, letter]) => letter)
      .sort((a, b) => a.at - b.at)
  }
}
