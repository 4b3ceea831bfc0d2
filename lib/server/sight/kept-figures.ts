import type { Permission } from '../../domain/permissions'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import { revisionOf, shapeOf } from '../store/shape'
import { workOutFigures, type Figures } from './figures'
import { withheldSets } from './withheld'

/** Above this many answers, a page shows the last figures while newer ones are worked out, rather than wait. */
const LARGE = 5000
const KEPT = 8

/** The figures of a study in one shape, for everyone or for one person from whom some are withheld. */
interface Entry {
  shape: number
  ready?: { revision: string; figures: Figures }
  pending?: { revision: string; figures: Promise<Figures> }
  /** An open page asks again and again, and should not keep a core busy. It sets off no work before this time. */
  restsUntil: number
}

const shared = globalThis as { secondreadFigures?: Map<string, Entry> }
const cache = (shared.secondreadFigures ??= new Map<string, Entry>())

function entryFor(key: string, shape: number): Entry {
  const known = cache.get(key)
  const entry = known?.shape === shape ? known : { shape, restsUntil: 0 }
  cache.delete(key)
  if (cache.size >= KEPT) cache.delete(cache.keys().next().value!)
  cache.set(key, entry)
  return entry
}

function update(entry: Entry, revision: string, work: () => Promise<Figures>): Promise<Figures> {
  if (entry.pending?.revision === revision) return entry.pending.figures
  const began = Date.now()
  const pending = (entry.pending = { revision, figures: work() })
  const settle = (figures?: Figures): void => {
    if (entry.pending !== pending) return
    entry.pending = undefined
    entry.ready = figures && { revision, figures }
    entry.restsUntil = Date.now() + 2 * (Date.now() - began)
  }
  pending.figures.then(settle, () => settle())
  return pending.figures
}

export type KeptFigures = Figures & {
  /** Their date, where labels have come in since. */
  asOf: string | null
}

/** Results leave out what is withheld from the caller. Agreement and care are closed to them instead. */
export async function figuresFor(
  actor: Actor,
  name: string,
  permission: Permission,
  wanted: 'current' | 'recent',
): Promise<KeptFigures> {
  const look = (): Promise<{ key: string; shape: number; revision: string; withholds: boolean }> =>
    readStudy(actor, name, permission, async (scope) => {
      const withheld = permission === 'see_results' ? (await withheldSets(scope)).size : 0
      return {
        key: `${scope.study.secret} ${withheld && scope.member!.id}`,
        shape: await shapeOf(scope),
        revision: `${await revisionOf(scope)} ${withheld}`,
        withholds: withheld > 0,
      }
    })
  const { key, shape, revision, withholds } = await look()
  const entry = entryFor(key, shape)
  const { ready } = entry
  if (ready?.revision === revision) return { ...ready.figures, asOf: null }

  if (wanted === 'recent' && !ready && entry.pending && entry.pending.revision !== revision)
    return entry.pending.figures.then(() => figuresFor(actor, name, permission, wanted))

  const work = (): Promise<Figures> => workOutFigures(actor, name, permission, withholds)
  if (wanted === 'recent' && ready && ready.figures.answers > LARGE) {
    if (!entry.pending && Date.now() > entry.restsUntil) void update(entry, revision, work)
    return { ...ready.figures, asOf: ready.figures.at }
  }
  const figures = await update(entry, revision, work)
  // The caller's first review may have come in meanwhile, and be counted.
  return (await look()).key === key ? { ...figures, asOf: null } : figuresFor(actor, name, permission, wanted)
}
