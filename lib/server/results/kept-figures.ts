import type { Permission } from '../../domain/permissions'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import { revisionOf, shapeOf } from '../studies/snapshot'
import { workOutFigures, type Figures } from './figures'
import { withheldSets } from './withheld'

/** Above this many answers, a page shows the last figures while newer ones are worked out, rather than wait. */
const LARGE = 5000
const KEPT = 8

interface Entry {
  shape: number
  revision: string
  latest: Promise<Figures>
  ready?: Figures
  /** When a page that can do without may next set off the work. */
  restsUntil: number
}

const shared = globalThis as { secondreadFigures?: Map<string, Entry> }
const cache = (shared.secondreadFigures ??= new Map<string, Entry>())

function startWork(key: string, from: Omit<Entry, 'latest' | 'restsUntil'>, latest: Promise<Figures>): Entry {
  const [began, entry] = [Date.now(), { ...from, latest, restsUntil: Infinity }]
  latest.then(
    // An open page asks again and again, and should not keep a core busy.
    (ready) => Object.assign(entry, { ready, restsUntil: Date.now() + 2 * (Date.now() - began) }),
    () => cache.get(key) === entry && cache.delete(key),
  )
  cache.delete(key)
  if (cache.size >= KEPT) cache.delete(cache.keys().next().value!)
  cache.set(key, entry)
  return entry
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
  let entry = cache.get(key)
  const ready = entry?.shape === shape ? entry.ready : undefined
  if (ready && entry!.revision === revision && entry!.restsUntil < Infinity) return { ...ready, asOf: null }

  const mayLag = wanted === 'recent' && !!ready && ready.answers > LARGE
  if (!entry || (entry.revision !== revision && (!mayLag || Date.now() > entry.restsUntil)))
    entry = startWork(key, { shape, revision, ready }, workOutFigures(actor, name, permission, withholds))
  if (mayLag) return { ...ready, asOf: ready.at }
  const figures = await entry.latest
  // The caller's first review may have come in meanwhile, and be counted.
  return (await look()).key === key ? { ...figures, asOf: null } : figuresFor(actor, name, permission, wanted)
}
