import type { ImportSummary } from '../../contracts/imports'
import { sameValue } from '../../domain/collections'
import type { EventData, ImportedFile } from '../../domain/events'
import { namesOf } from '../../domain/readings'
import { runsOf } from '../../domain/study'
import type { Files } from '../../folder/files'
import { packFiles, type Packed } from '../../folder/packed'
import { settingsNotices } from '../../present/amendments'
import type { Actor } from '../access/actor'
import { enterStudy } from '../access/enter-study'
import { requireUnarchived } from '../access/scope'
import { writeInStages } from '../access/write-in-stages'
import { saveBlob } from '../db/blobs'
import { reportProgress } from '../jobs/progress'
import { recordEvent } from '../store/events'
import { beginFollowing } from '../store/follow'
import { shareExposure } from '../store/pair-exposure'
import { amend, recordChange, tellReviewers } from '../store/protocol'
import { reopen } from '../store/reopen'
import { planReshowing, reshowAnswers } from '../store/reshow'
import { openRound } from '../store/rounds'
import type { Scope } from '../store/scope'
import { changeTo, writeSettings } from '../store/settings'
import { forgetCounts } from '../store/settle'
import { shapeOf } from '../store/shape'
import type { Draft } from './draft-import'
import { runsAfter, type ImportPlan } from './plan-import'
import type { ImportRequest } from './read-files'
import { revivedBy, rewrittenBy, unsettledBy, writePlan, writeRows, writeRuns } from './write-plan'

export type Source = ImportedFile & { blob: Packed }

/** The study has changed, or been created, since the import was drafted. */
export class Overtaken extends Error {}

export const blobsOf = async (
  { media }: { media: Files },
  sources: Source[] | Promise<Source[]>,
): Promise<Packed[]> => [...(await sources).map(({ blob }) => blob), ...(await packFiles(media)).values()]

function bringsNewNames({ stored, plan }: Draft): boolean {
  const { runs, answers } = stored
  const before = runsOf({ runs, answers: answers.map(({ raw }) => raw) })
  return answers.length > 0 && !sameValue(namesOf(before).sort(), namesOf(runsAfter(stored, plan)).sort())
}

const keepsProtocol = ({ stored, settings, plan: { questions } }: Draft): boolean =>
  sameValue(stored.settings, settings) && questions.added.length + questions.changed.length === 0

export const recordImport = (scope: Scope, { added }: ImportSummary, sources: Source[]): Promise<void> =>
  recordEvent(scope, {
    type: 'imported',
    files: sources.map(({ blob: _blob, ...file }) => file),
    answers: added.answers,
    reviews: added.reviews + added.judge_reviews + added.preferences,
  })

export async function recordLoneSystem(scope: Scope, { added, lone_system }: ImportSummary): Promise<void> {
  if (lone_system && added.answers > 0) await recordEvent(scope, { type: 'lone_system' })
}

async function record(scope: Scope, draft: Draft, request: ImportRequest, sources: Source[]): Promise<void> {
  await recordImport(scope, draft.summary, sources)
  if (draft.protocolChange) await recordChange(scope, draft.protocolChange, request.amend)
  // Even fully labelled answers are ones that nobody has been unblinded to.
  if (draft.plan.sets.some((set) => !set.stored)) await openRound(scope)
  await reopen(scope, draft.reopening)
  if (draft.replacement)
    await amend(scope, draft.replacement, request.replaceRuns!, keepsProtocol(draft) ? scope.study.protocol : undefined)
  await recordLoneSystem(scope, draft.summary)
}

/** Whether the study has been reshaped, or joined by someone who may have been given a judge's name as their pseudonym. */
const isOvertaken = async (scope: Scope, { shape, stored }: Draft): Promise<boolean> =>
  (await shapeOf(scope)) !== shape ||
  (await scope.tx.member.count({ where: { studyId: scope.study.id } })) !== stored.members.size

/** Whether a draft that was made without the lock is still right: nothing that it changes was labelled since `event`. */
export async function stillHolds(scope: Scope, draft: Draft, event: number): Promise<boolean> {
  const { stored, plan } = draft
  // These depend on hand-outs too, which leave no event.
  if (!keepsProtocol(draft) || stored.pairs.length + plan.pairs.pairs.length > 0) return false
  if (!sameValue(scope.study.settings, stored.settings) || (await isOvertaken(scope, draft))) return false
  const touched = new Set(unsettledBy(stored, plan))
  const since = await scope.tx.event.findMany({
    where: { studyId: scope.study.id, id: { gt: event } },
    select: { twinSetId: true },
  })
  return !since.some(({ twinSetId }) => touched.has(twinSetId!))
}

/** Writes any import, in the scope's one transaction. */
export async function writeAtOnce(
  scope: Scope,
  draft: Draft,
  request: ImportRequest,
  sources: Source[],
): Promise<void> {
  const { stored, plan, history, settings } = draft
  await writeSettings(scope, settings)
  await writePlan(scope, stored, plan, history)
  await reportProgress('Keeping the files')
  for (const blob of await blobsOf(draft, sources)) await saveBlob(scope.tx, scope.study.id, blob)
  await shareExposure(scope)
  await record(scope, draft, request, sources)
  if (bringsNewNames(draft) || plan.questions.changed.length > 0) await reshowAnswers(scope)
  await tellReviewers(scope, settingsNotices(stored.settings, settings))
  const change = await changeTo(scope, stored.settings, settings)
  // Its labels were reopened above, with those of the changed questions.
  if (change) await beginFollowing(scope, { ...change, rubric: undefined })
}

/** The pairs of answers that are replaced change as each question follows, so the plan's are not written. */
const leavesPairs = ({ plan }: Draft): boolean => plan.retirements.length > 0 && !!plan.pairs.followsAnswers

const stagedPlan = (draft: Draft): ImportPlan =>
  leavesPairs(draft) ? { ...draft.plan, pairs: { pairs: [], retired: [] } } : draft.plan

/** Whether the import only adds rows and retires answers, so that reviewers can go on while it is written. */
export function onlyAdds(draft: Draft): boolean {
  const { stored, plan, settings, history } = draft
  return (
    history.retired.length + history.amendments.length === 0 &&
    sameValue(stored.settings, settings) &&
    plan.questions.changed.length + rewrittenBy(stored, stagedPlan(draft)).length === 0
  )
}

/** The reviews that came after the event `since`, of answers that the import retires. */
async function countRetiredSince({ tx, study }: Scope, { plan }: Draft, since: number): Promise<number> {
  if (plan.retirements.length === 0) return 0
  const gone = new Set(plan.retirements.map(({ answer }) => answer.set.id))
  for (const { set } of plan.answers) gone.delete(set.stored?.id ?? 0)
  const events = await tx.event.findMany({ where: { studyId: study.id, id: { gt: since }, type: 'reviewed' } })
  return events.filter(({ twinSetId, data }) => {
    const { version, counted }: EventData['reviewed'] = JSON.parse(data)
    return gone.has(twinSetId!) && version === 1 && counted
  }).length
}

export async function writeAdditions(
  actor: Actor,
  draft: Draft,
  request: ImportRequest,
  sources: Source[],
  since: number,
): Promise<void> {
  const { stored, plan, history, settings, summary } = draft
  const answers = plan.answers.flatMap(({ stored: one, judges }) =>
    one ? { ...one, judges: [...one.judges, ...judges] } : [],
  )
  const reshows = bringsNewNames(draft) ? runsAfter(stored, plan) : undefined
  const reshown = reshows ? planReshowing({ ...stored, answers }, settings, reshows).map(({ set }) => set) : []
  const questions = [...reshown, ...revivedBy(stored, plan)].map(({ questionId }) => questionId)
  const leaving = plan.retirements.map(({ answer, isInherited, judges }) => ({
    id: answer.id,
    questionId: answer.set.questionId,
    overruled: isInherited ? judges : undefined,
  }))
  // Either would change an answer that stays, which the next outcome table would not notice.
  const mayReshow = !!reshows && questions.length + leaving.length > 0
  const judgesStored = plan.answers.some(({ stored: one, judges }) => one && judges.length > 0)
  const keepsRows = !mayReshow && !judgesStored
  return writeInStages(actor, 'import', {
    blobs: await blobsOf(draft, sources),
    async begin(tx) {
      const scope = await enterStudy(tx, actor, summary.study, 'import', true)
      requireUnarchived(scope)
      if (await isOvertaken(scope, draft)) throw new Overtaken()
      return scope
    },
    write: (scope) => writeRows(scope, stored, stagedPlan(draft), history),
    async finish(scope) {
      summary.retired.reviews += await countRetiredSince(scope, draft, since)
      await writeRuns(scope, plan.runs)
      // Until a replaced answer has left, its successor goes by the same name.
      if (!leavesPairs(draft)) await shareExposure(scope)
      await record({ ...scope, keepsRows }, draft, request, sources)
      await forgetCounts(scope)
      await (leavesPairs(draft)
        ? beginFollowing(scope, { reshows, pairs: {} }, { leaving })
        : beginFollowing(scope, { reshows }, { questions, leaving }))
    },
  })
}
