// A study's outcome table, kept in memory. Each read first catches up from the event log, so it makes no difference which
// server took a label.
import { groupsOf } from '../../domain/checks'
import { groupBy, unique } from '../../domain/collections'
import { tabulate } from '../../domain/outcomes/build'
import { relabel } from '../../domain/outcomes/record'
import type { OutcomeTable } from '../../domain/outcomes/table'
import { recordPreferences } from '../../domain/preferences/pairs'
import { SCORER } from '../../domain/scorer'
import { allowsCitations } from '../../domain/settings'
import { answerKey, pairKey, type Study } from '../../domain/study'
import { query, sql } from '../db/database'
import { loadSets } from './load-study'
import type { Scope } from './scope'
import { LABELLING, RESHAPING, shapeOf } from './shape'
import { asStudy, type StoredStudy } from './stored-study'

export interface KeptOutcomes {
  table: OutcomeTable
  /** The last event that it takes in. */
  event: number
  /** By row, the answer's twin set. */
  sets: Int32Array
  /** By place, the pair's twin set, and by `pairKey`, its place. */
  pairSets: Int32Array
  pairPlaces: Map<string, number>
  /** By question, its text and that of each fact's check. */
  wording: Map<string, { question: string; facts: Map<string, string> }>
  choices: { systems: string[]; tags: string[]; groups: string[] }
}

function choicesOf({ settings: { rubric }, questions, answers }: Study): KeptOutcomes['choices'] {
  const isAsked: Record<string, boolean> = {
    facts: questions.some(({ facts }) => facts.length > 0),
    safety: rubric.safety,
    citations: allowsCitations(rubric) && answers.some(({ citations }) => citations.length > 0),
  }
  return {
    systems: unique(answers.map(({ system }) => system)).sort(),
    tags: unique(questions.flatMap(({ tags }) => tags)).sort(),
    groups: groupsOf(rubric).filter((group) => isAsked[group] ?? true),
  }
}

export function outcomesOf(stored: StoredStudy, event: number): KeptOutcomes {
  const study = asStudy(stored)
  const { table, answers, pairs } = tabulate(study, SCORER)
  const sets = new Map(stored.answers.map(({ raw, set }) => [answerKey(raw), set.id]))
  const pairSets = new Map(stored.pairs.map(({ pair, set }) => [pairKey(pair), set.id]))
  const keys = pairs.map(pairKey)
  const wording: KeptOutcomes['wording'] = new Map()
  for (const { id, question, facts } of study.questions)
    wording.set(id, { question, facts: new Map(facts.map((fact) => [`fact:${fact.id}`, fact.text])) })
  return {
    table,
    event,
    sets: Int32Array.from(answers, (answer) => sets.get(answerKey(answer))!),
    pairSets: Int32Array.from(keys, (key) => pairSets.get(key)!),
    pairPlaces: new Map(keys.map((key, at) => [key, at])),
    wording,
    choices: choicesOf(study),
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
  const ids = events.flatMap(({ type, twinSetId }) => (LABELLING.some((one) => one === type) && twinSetId) || [])
  // A table takes in only rows of the shape that it was made for, and these may be of a later one.
  if (ids.length < events.length || (await shapeOf(scope)) > since) return 'outdated'
  const changed = asStudy(await loadSets(scope, unique(ids)))
  // Another request may have gone on meanwhile, with newer rows than these.
  if (kept.event !== since) return 'behind'
  relabel(kept.table, changed)
  const given = groupBy(changed.preferences!, pairKey)
  for (const key of changed.pairs!.map(pairKey)) {
    const at = kept.pairPlaces.get(key)
    if (at !== undefined) recordPreferences(kept.table.pairs!, at, given.get(key) ?? [], kept.table.settings)
  }
  kept.event = events.at(-1)!.id
  return events.length < STEP ? 'current' : 'behind'
}
