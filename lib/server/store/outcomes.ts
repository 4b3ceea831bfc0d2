// A study's outcome table, kept in memory. Each read first catches up from the event log, so it makes no difference which
// server took a label.
import v8 from 'node:v8'
import { groupBy, unique } from '../../domain/collections'
import { Tabulator } from '../../domain/outcomes/build'
import { relabel } from '../../domain/outcomes/record'
import { restated } from '../../domain/outcomes/restate'
import type { OutcomeTable } from '../../domain/outcomes/table'
import { recordPreferences } from '../../domain/preferences/pairs'
import { SCORER } from '../../domain/scorer'
import type { Settings } from '../../domain/settings'
import { pairKey, type Run } from '../../domain/study'
import { query, sql } from '../db/database'
import type { Marks } from '../db/staging'
import { listRuns } from './list-runs'
import { loadSets } from './load-study'
import type { Scope } from './scope'
import { LABELLING, outcomesShapeOf, RESHAPING } from './shape'
import { asStudy, type StoredStudy } from './stored-study'

export interface KeptOutcomes {
  table: OutcomeTable
  /** The last event that it takes in. */
  event: number
  /** It has the questions and answers up to these. */
  marks: Marks
  /** Its `Makings`, which stay serialised until the next table is made. */
  makings: Uint8Array
  /** By row, the answer's twin set. */
  sets: Int32Array
  /** By place, the pair's twin set, and by `pairKey`, its place. */
  pairSets: Int32Array
  pairPlaces: Map<string, number>
}

/** Takes a stored study a part at a time. */
export class OutcomesDraft {
  private readonly tabulator: Tabulator
  private readonly sets: number[] = []
  private readonly pairSets = new Map<string, number>()

  constructor(settings: Settings) {
    this.tabulator = new Tabulator(settings, SCORER)
  }

  /** Takes over the rows of all but the `stale` twin sets. */
  carry({ table, makings, sets }: KeptOutcomes, stale: Set<number>, excluded: Set<string>): void {
    const rows = [...sets.keys()].filter((row) => !stale.has(sets[row]!))
    this.tabulator.carry({ table, makings: v8.deserialize(makings) }, rows, excluded)
    for (const row of rows) this.sets.push(sets[row]!)
  }

  add(part: StoredStudy): void {
    this.tabulator.add(asStudy(part))
    for (const { set } of part.answers) this.sets.push(set.id)
    for (const { pair, set } of part.pairs) this.pairSets.set(pairKey(pair), set.id)
  }

  finish(runs: Run[], event: number, marks: Marks): KeptOutcomes {
    const tabulated = this.tabulator.finish(runs)
    const { table, order, pairs } = tabulated
    const keys = pairs.map(pairKey)
    return {
      table,
      event,
      marks,
      makings: v8.serialize(this.tabulator.makings(tabulated)),
      sets: order.map((at) => this.sets[at]!),
      pairSets: Int32Array.from(keys, (key) => this.pairSets.get(key)!),
      pairPlaces: new Map(keys.map((key, at) => [key, at])),
    }
  }
}

/** On the embedded database a transaction holds everyone up, so a long way is gone in several. */
const STEP = 1000

/** Needs a scope on one snapshot. A table that is `outdated` has to be made again; one that is `behind` needs another call. */
export async function catchUp(scope: Scope, kept: KeptOutcomes): Promise<'current' | 'behind' | 'outdated'> {
  const since = kept.event
  const events = await query<{ id: number; type: string; twinSetId: number | null }>(
    scope.tx,
    sql`SELECT id, type, "twinSetId" FROM "Event" WHERE "studyId" = ${scope.study.id} AND id > ${since}
        AND type = ANY(${[...RESHAPING, ...LABELLING]}::text[]) ORDER BY id LIMIT ${STEP}`,
  )
  if (events.length === 0) return 'current'
  const labelling = events.filter(({ type }) => LABELLING.some((one) => one === type))
  const ids = labelling.flatMap(({ twinSetId }) => twinSetId ?? [])
  // A table takes in only rows of the shape that it was made for, and these may be of a later one.
  if (ids.length < labelling.length || (await outcomesShapeOf(scope)) > since) return 'outdated'
  const changed = asStudy(await loadSets(scope, unique(ids)))
  const runs = labelling.length < events.length && (await listRuns(scope, []))
  // Another request may have gone on meanwhile, with newer rows than these.
  if (kept.event !== since) return 'behind'
  if (runs) kept.table = restated(kept.table, scope.study.settings, runs)
  relabel(kept.table, changed)
  const given = groupBy(changed.preferences!, pairKey)
  for (const key of changed.pairs!.map(pairKey)) {
    const at = kept.pairPlaces.get(key)
    if (at !== undefined) recordPreferences(kept.table.pairs!, at, given.get(key) ?? [], kept.table.settings)
  }
  kept.event = events.at(-1)!.id
  return events.length < STEP ? 'current' : 'behind'
}
