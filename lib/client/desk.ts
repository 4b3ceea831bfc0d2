import { unique } from '../domain/collections'
import { ApiError, call, type CallOptions } from './api'
import { draftAfter, earliestVersion, hasLabels, Outbox, type Letter } from './outbox'
import { Shelf } from './shelf'
import type { DeskKind, Draft, Item, Past, Queue, WorkRoutes } from './work-routes'

export interface Seat {
  study: string
  accountId: number
  storageKey: string
}

export const shelfPrefix = (seat: Seat, kind: DeskKind): string =>
  `secondread:${seat.storageKey}:${seat.study}:${kind}:`

export const outboxOf = <T extends Item>(seat: Seat, kind: DeskKind): Outbox<T> =>
  new Outbox(`${shelfPrefix(seat, kind)}outbox:`)

export type Connection = 'online' | 'offline' | 'signed_out' | 'removed'

export interface DeskState<T extends Item> {
  /** Null until the server has first replied. */
  queue: Queue<T> | null
  connection: Connection
  unsent: number
  refused: Letter<T>[]
  /** Changes to earlier submissions that were begun and not saved. */
  revisions: { id: string; question: string }[]
  isDurable: boolean
}

const REQUEST_TIMEOUT_MS = 20_000
const LONGEST_WAIT_MS = 10_000
/** Well inside the time after which an idle person's holds can be taken. */
const STILL_HERE_MS = 5 * 60_000

const pastOf = <T extends Item>(letter: Letter<T>): Past<T> => ({
  item: letter.item,
  draft: draftAfter(letter),
  revisable: true,
})

/**
 * One person's work in one study. What they do goes into an outbox in the browser and shows at once; the outbox is sent
 * in order, in the background, until the server has acknowledged or refused each letter.
 */
export class Desk<T extends Item> {
  private readonly outbox: Outbox<T>
  private readonly drafts: Shelf<Draft>
  private readonly listeners = new Set<() => void>()
  private readonly submitted = new Map<string, Past<T>>()
  private served: Queue<T> | null = null
  private connection: Connection = 'online'
  private state: DeskState<T>
  private isStale = true
  private isSending = false
  private isConnected = false
  private failures = 0
  private heardAt = 0
  private retry?: ReturnType<typeof setTimeout>

  constructor(
    readonly routes: WorkRoutes<T>,
    readonly seat: Seat,
    /** False for a page that only sends what is waiting, and should be handed nothing. */
    private readonly takesWork = true,
  ) {
    this.outbox = outboxOf(seat, routes.kind)
    this.drafts = new Shelf(`${shelfPrefix(seat, routes.kind)}draft:`)
    this.state = this.describe()
  }

  readonly getState = (): DeskState<T> => this.state

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** Starts talking to the server and to other tabs. Gives the way to stop. */
  connect(): () => void {
    const stop = new AbortController()
    const { signal } = stop
    addEventListener('storage', ({ key }) => key && this.hearOtherTab(key), { signal })
    addEventListener('online', this.refresh, { signal })
    addEventListener('focus', this.refresh, { signal })
    addEventListener(
      'beforeunload',
      (event) => !this.state.isDurable && this.state.unsent > 0 && event.preventDefault(),
      { signal },
    )
    this.isConnected = true
    void this.send()
    return () => {
      this.isConnected = false
      stop.abort()
      clearTimeout(this.retry)
    }
  }

  readonly refresh = (): void => {
    this.isStale = true
    void this.send()
  }

  /** Someone who is reading a long answer is not idle. */
  noteActivity(): void {
    if (this.served && this.connection === 'online' && !this.isSending && Date.now() - this.heardAt > STILL_HERE_MS)
      this.refresh()
  }

  draftOf(id: string): Draft | undefined {
    return this.drafts.get(id)
  }

  saveDraft(id: string, draft: Draft | undefined): void {
    if (draft) this.drafts.set(id, draft)
    else this.drafts.delete(id)
    this.publish()
  }

  post(action: Letter<T>['action'], item: T, draft: Draft): void {
    const letter = this.outbox.post(action, item, draft)
    if (action !== 'later') this.drafts.delete(item.id)
    if (hasLabels(letter)) this.submitted.set(item.id, pastOf(letter))
    this.publish()
    // After the next answer has been drawn.
    setTimeout(() => void this.send())
  }

  dismiss(letter: Letter<T>): void {
    this.outbox.delete(letter.key)
    this.publish()
  }

  /** The one submitted before `id`, or the last one. What this browser sent is found without the network. */
  async before(id: string | undefined): Promise<Past<T> | undefined> {
    const { kind } = this.routes
    if (kind === 'practice') return undefined
    const waiting = this.outbox.pending().filter(hasLabels)
    const ids = unique([...this.submitted.keys(), ...waiting.map(({ item }) => item.id)]).reverse()
    const wanted = (): string | undefined =>
      id === undefined ? ids[0] : ids.includes(id) ? ids[ids.indexOf(id) + 1] : undefined
    for (let page = 1, more = true; more && !wanted(); page++) {
      const history = await call('history', { name: this.seat.study, kind, page }, this.options())
      ids.push(...history.entries.map((entry) => entry.id).filter((one) => !ids.includes(one)))
      more = history.more
    }
    const found = wanted()
    return found === undefined ? undefined : this.open(found)
  }

  /** It may have been revised elsewhere or locked, so this tab's memory of it serves only while the server is away. */
  async open(id: string): Promise<Past<T>> {
    const waiting = this.outbox.pending().findLast((letter) => letter.item.id === id && hasLabels(letter))
    if (waiting) return pastOf(waiting)
    const remembered = this.submitted.get(id)
    if (remembered && this.connection === 'offline') return remembered
    return this.routes.read!(id, this.options()).catch((error: ApiError) =>
      remembered && error.status === 0 ? remembered : Promise.reject(error),
    )
  }

  private options(): CallOptions {
    return { accountId: this.seat.accountId, keepalive: true, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }
  }

  private hearOtherTab(key: string): void {
    this.drafts.reread(key)
    const delivered = this.outbox.reread(key)
    if (delivered && !delivered.refusal) {
      this.forget(delivered)
      this.refresh()
    }
    this.publish()
  }

  private forget({ item, action }: Letter<T>): void {
    if (this.served && action !== 'revise')
      this.served = { ...this.served, items: this.served.items.filter(({ id }) => id !== item.id) }
  }

  private deliver(letter: Letter<T>): Promise<Queue<T>> {
    const { action, item, draft, key } = letter
    if (action === 'later') return this.routes.later!(item.id, this.options())
    return action === 'recuse'
      ? this.routes.recuse!(item.id, draft.reason, this.options())
      : this.routes.submit(item, { version: earliestVersion(letter), ...draft }, key, this.options())
  }

  private async send(): Promise<void> {
    if (this.isSending) return
    this.isSending = true
    clearTimeout(this.retry)
    for (
      let letter = this.outbox.pending()[0];
      letter || (this.isStale && this.takesWork && this.isConnected);
      letter = this.outbox.pending()[0]
    ) {
      this.isStale = false
      try {
        this.accept(await (letter ? this.deliver(letter) : this.routes.take(this.seat.study, this.options())), letter)
      } catch (error) {
        this.isStale = true
        const status = error instanceof ApiError ? error.status : 0
        if (letter && [404, 409, 413, 422].includes(status)) this.refuse(letter, error as ApiError)
        else {
          this.connection = status === 401 ? 'signed_out' : status === 404 ? 'removed' : 'offline'
          if (this.connection !== 'removed' && this.isConnected)
            this.retry = setTimeout(() => void this.send(), Math.min(500 * 2 ** this.failures++, LONGEST_WAIT_MS))
          break
        }
      } finally {
        this.publish()
      }
    }
    this.isSending = false
  }

  private accept(reply: Queue<T>, letter: Letter<T> | undefined): void {
    // The answer on screen stays there: swapping it would put the next keys on an answer that nobody has read.
    const showing = this.state.queue?.items[0]
    const stays =
      showing && !(letter && letter.action !== 'revise' && letter.item.id === showing.id) && !reply.progress.closed
    const first = stays
      ? (reply.items.find(({ id }) => id === showing.id) ?? (this.drafts.get(showing.id) && showing))
      : undefined
    this.served = { ...reply, items: first ? [first, ...reply.items.filter(({ id }) => id !== first.id)] : reply.items }
    if (letter) this.outbox.delete(letter.key)
    Object.assign(this, { connection: 'online', failures: 0, heardAt: Date.now() })
  }

  private refuse(letter: Letter<T>, { code, message, errors }: ApiError): void {
    this.forget(letter)
    this.submitted.delete(letter.item.id)
    if (letter.action === 'later') return this.outbox.delete(letter.key)
    this.outbox.refuse(letter, { message: [message, ...errors].join(' '), isKept: code === 'late', code })
    if (letter.action === 'submit' && !['late', 'amended', 'retired', 'stale'].includes(code))
      this.drafts.set(letter.item.id, letter.draft)
  }

  /** The server's last word, with the outbox laid over it. */
  private describe(): DeskState<T> {
    const pending = this.outbox.pending()
    const { served, connection } = this
    const rest = {
      connection,
      unsent: pending.length,
      refused: this.outbox.refused(),
      revisions: this.drafts
        .entries()
        .flatMap(([id, { revising }]) => (revising === undefined ? [] : [{ id, question: revising }])),
      isDurable: this.outbox.isDurable && this.drafts.isDurable,
    }
    if (!served) return { queue: null, ...rest }
    const isGone = (item: T): boolean =>
      pending.some((letter) => letter.item.id === item.id && (letter.action === 'submit' || letter.action === 'recuse'))
    const putOffAt = (item: T): number =>
      pending.findLastIndex((letter) => letter.item.id === item.id && letter.action === 'later')
    const items = served.items.filter((item) => !isGone(item)).sort((a, b) => putOffAt(a) - putOffAt(b))
    const done =
      served.progress.done +
      served.items.filter(({ id }) => pending.some(({ action, item }) => action === 'submit' && item.id === id)).length
    const left = Math.max(items.length, served.progress.left - (served.items.length - items.length))
    return { queue: { ...served, items, progress: { ...served.progress, done, left } }, ...rest }
  }

  private publish(): void {
    this.state = this.describe()
    for (const listener of this.listeners) listener()
  }
}
