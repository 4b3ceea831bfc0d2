// After answers have come or gone, a study's next outcome table takes the rows of every other twin set from the last.
import { hasPairs } from '../../domain/checks'
import { chunks } from '../../domain/collections'
import { PART } from '../../domain/parts'
import { runAhead } from '../db/ahead'
import { idsOf, scan, sql } from '../db/database'
import { joinAsOf, type Moment } from './load-as-of'
import { joinRows, readQuestions, readRowsOfSets } from './load-study'
import { OutcomesDraft, type KeptOutcomes } from './outcomes'
import { loadOutcomes } from './saved-outcomes'
import { LABELLING, rowsShapeOf } from './shape'
import type { StoredStudy } from './stored-study'

/** The twin set of each answer whose id lies in this span. */
const setsOfAnswers = ({ tx, study }: Moment, after: number, upTo: number): Promise<number[]> =>
  scan(tx, sql`array_agg("twinSetId")`, 'Answer', sql`"studyId" = ${study.id} AND id > ${after} AND id <= ${upTo}`)

/** The twin sets whose answers or labels are not as the table has them, and those of them that have answers. */
async function changedSince(
  moment: Moment,
  old: KeptOutcomes,
): Promise<{ stale: Set<number>; unread: number[] } | null> {
  const { tx, study, asOf } = moment
  const labelled = await idsOf(
    tx,
    sql`SELECT DISTINCT coalesce("twinSetId", 0) FROM "Event" WHERE "studyId" = ${study.id} AND id > ${old.event} AND type = ANY(${LABELLING}::text[])`,
  )
  if (labelled.includes(0)) return null
  const stayed = await setsOfAnswers(moment, 0, Math.min(old.marks.Answer, asOf.Answer))
  const arrived = await setsOfAnswers(moment, old.marks.Answer, asOf.Answer)
  const left = new Map<number, number>()
  for (const id of old.sets) left.set(id, (left.get(id) ?? 0) + 1)
  for (const id of stayed) left.set(id, left.get(id)! - 1)
  const stale = new Set([...labelled, ...arrived])
  left.forEach((answers, id) => answers !== 0 && stale.add(id))
  return { stale, unread: [...new Set([...stayed.filter((id) => stale.has(id)), ...arrived])] }
}

/** Gives nothing where the saved table's rows will not do. Pairs are scheduled and tabulated over the whole study. */
export async function carryOver(moment: Moment, event: number): Promise<OutcomesDraft | undefined> {
  const { tx, study, asOf, members } = moment
  const { settings } = study
  const old = !hasPairs(settings.rubric) && (await loadOutcomes(study.id, await rowsShapeOf(moment)))
  if (!old || old.event > event) return
  const changed = await changedSince(moment, old)
  // Reading by twin set reads a question many times over, so it does not pay once the study has more than doubled.
  if (!changed || changed.unread.length > old.table.answers.count) return
  const excluded = await tx.question.findMany({ where: { studyId: study.id, excluded: true }, select: { name: true } })
  const draft = new OutcomesDraft(settings)
  draft.carry(old, changed.stale, new Set(excluded.map(({ name }) => name)))
  const questions = await readQuestions(
    tx,
    study.id,
    sql`AND t.id > ${old.marks.Question} AND t.id <= ${asOf.Question}`,
  )
  draft.add(joinRows(settings, { questions, runs: [], sets: [], answers: [], judged: [], pairs: [] }, members))
  const load = async (ids: number[]): Promise<StoredStudy> => joinAsOf(moment, await readRowsOfSets(moment, ids, 'own'))
  for await (const part of runAhead(chunks(changed.unread, PART), load)) draft.add(part)
  return draft
}
