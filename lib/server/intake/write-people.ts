import { randomUUID } from 'node:crypto'
import { canonical, chunks } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { answerKey, type Adjudication, type Review } from '../../domain/study'
import type { ParsedFolder } from '../../folder/parse'
import { count } from '../../present/wording'
import { execute, sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { reportProgress } from '../jobs/progress'
import { pseudonymSource } from '../store/enrol'
import { noteMasker } from '../store/note-masker'
import type { ResolutionBody, ReviewBody } from '../store/read-items'
import { saveRetired } from '../store/retire'
import { insertRows } from '../store/rows'
import type { Scope } from '../store/scope'
import type { StoredStudy } from '../store/stored-study'
import type { PlannedSet } from '../store/twin-planner'
import { peopleIn, renamePeople, type ByPeople } from './people-in'
import { runsAfter, type ImportPlan } from './plan-import'

/** The member that each name in the files stands for. */
export type Names = Map<string, Member>

export type CarriedHistory = Pick<ParsedFolder, 'retired' | 'amendments'>

/** The amendments and retired rows of an imported export that the study does not have yet, whoever they name. */
export async function carriedHistory({ tx, study }: Scope, folder: ParsedFolder): Promise<CarriedHistory> {
  const keyOf = (row: object): string => canonical({ ...row, by: undefined, reviewer: undefined })
  const where = { studyId: study.id }
  const stored =
    folder.retired.length + folder.amendments.length > 0
      ? [...(await tx.retired.findMany({ where })), ...(await tx.amendment.findMany({ where }))]
      : []
  const known = new Set(stored.map(({ row }) => keyOf(JSON.parse(row))))
  const retired = folder.retired.filter(({ row }) => !known.has(keyOf(row)))
  const amendments = folder.amendments.filter((row) => !known.has(keyOf(row)))
  return { retired, amendments }
}

interface Labels {
  /** Preferences and judges' reviews too. */
  reviews: Pick<Review, 'reviewer' | 'kind'>[]
  adjudications: Adjudication[]
}

/** `origin` is the study that the labels came from. */
export async function writeNames(
  scope: Scope,
  stored: StoredStudy,
  { reviews, adjudications }: Labels,
  history: CarriedHistory,
  origin?: string,
): Promise<Names> {
  const names: Names = new Map()
  for (const member of stored.members.values())
    if (member.importedName) names.set(member.importedName, stored.members.get(member.linkedToId ?? member.id)!)
  const [named, judges] = [new Set<string>(), new Set<string>()]
  for (const rows of [history.retired.map(({ row }) => row), history.amendments])
    for (const row of rows) for (const name of peopleIn(row)) named.add(name)
  for (const { kind, reviewer } of reviews) (kind === 'model' ? judges : named).add(reviewer)
  for (const { by } of adjudications) for (const name of by) named.add(name)
  const fresh = [...named].filter((name) => !names.has(name))
  if (fresh.length === 0) return names
  const nextPseudonym = await pseudonymSource(scope, [...judges])
  // Names that are pseudonyms already choose first, so that an export keeps its names when it is imported elsewhere.
  const ordered = fresh.sort(
    (a, b) =>
      Number(b.startsWith('reviewer-')) - Number(a.startsWith('reviewer-')) ||
      a.localeCompare(b, 'en', { numeric: true }),
  )
  const data = ordered.map((importedName) => ({
    studyId: scope.study.id,
    importedName,
    importedFrom: origin,
    pseudonym: nextPseudonym(importedName),
    roles: [],
  }))
  for (const member of await scope.tx.member.createManyAndReturn({ data })) names.set(member.importedName!, member)
  return names
}

export async function writeHistory(scope: Scope, history: CarriedHistory, names: Names): Promise<void> {
  const renamed = <Row extends ByPeople>(row: Row): Row =>
    renamePeople({ ...row }, (name) => names.get(name)?.pseudonym)
  await saveRetired(
    scope,
    history.retired.map(({ kind, row }) => ({ kind, row: renamed(row) })),
  )
  await insertRows(
    scope.tx,
    'Amendment',
    history.amendments.map((row) => ({ studyId: scope.study.id, row: JSON.stringify(renamed(row)) })),
  )
}

/** The fields that say which answer a row is about, and whose it is, are columns. */
function bodyOf<Body>(row: Partial<Review | Adjudication> & { shown_reason?: string }): Body {
  const {
    system: _system,
    seed: _seed,
    question: _question,
    reviewer: _reviewer,
    kind: _kind,
    by: _by,
    ...body
  } = row as Record<string, unknown>
  body.via = 'import'
  return body as Body
}

export const reviewBody = (review: Review): ReviewBody => bodyOf(review.labels ? review : { labels: {}, ...review })

export const resolutionBody = (row: Adjudication, hide?: (text: string) => string): ResolutionBody =>
  bodyOf({
    ...row,
    blind: row.blind ?? false,
    shown_reason: Object.values(row.labels).includes(null) ? hide?.(row.reason) : undefined,
  })

/** A new id takes more memory than its review, so they are not all made at once. */
const SETS_AT_ONCE = 10_000

export async function writeHumanRows(
  scope: Scope,
  plan: ImportPlan,
  idOf: (set: PlannedSet) => number,
  names: Names,
  stored: StoredStudy,
): Promise<void> {
  const { tx, study } = scope
  const runs = runsAfter(stored, plan)
  const hide = noteMasker(runs)
  const mask = (text?: string): string | undefined => text && hide(text)
  // Someone who could see the system may have named it in a note, so an adjudicator reads only blind ones, masked.
  const shownNotes = ({ blind, note, remarks }: Review): string | null => {
    if (!note && !remarks) return null
    const masked = Object.entries(remarks ?? {}).map(([check, remark]) => [
      check,
      { ...remark, note: mask(remark.note) },
    ])
    return JSON.stringify(blind ? { note: mask(note), remarks: Object.fromEntries(masked) } : {})
  }

  const isStored = new Set(stored.sets.map(({ id }) => id))
  const total = sum(plan.sets.map(({ reviews }) => reviews.length))
  let done = 0
  for (const sets of chunks(plan.sets, SETS_AT_ONCE)) {
    if (total > SETS_AT_ONCE) await reportProgress(`Storing reviews: ${count(done)} of ${count(total)}`)
    const reviews = sets.flatMap((set) =>
      set.reviews.map((review) => ({
        review,
        id: randomUUID(),
        twinSetId: idOf(set),
        member: names.get(review.reviewer)!,
      })),
    )
    for (const { twinSetId, member } of reviews)
      if (member.userId && isStored.has(twinSetId))
        await execute(
          tx,
          sql`DELETE FROM "Assignment" WHERE "twinSetId" = ${twinSetId} AND "memberId" = ${member.id} AND version = 0`,
        )
    await insertRows(tx, 'Assignment', reviews, ({ id, twinSetId, member }) => ({
      id,
      studyId: study.id,
      twinSetId,
      memberId: member.id,
      kind: 'review',
      state: 'submitted',
      version: 1,
      locked: true,
    }))
    await insertRows(tx, 'Review', reviews, ({ id, review }) => ({
      assignmentId: id,
      version: 1,
      body: JSON.stringify(reviewBody(review)),
      answerName: answerKey(review),
      shownNotes: shownNotes(review),
    }))
    done += reviews.length
  }
  await insertRows(
    tx,
    'Resolution',
    plan.sets.flatMap((set) =>
      set.adjudications.map((row) => ({
        twinSetId: idOf(set),
        stage: 'final',
        by: row.by.map((name) => names.get(name)!.id),
        body: JSON.stringify(resolutionBody(row, hide)),
      })),
    ),
  )
}
