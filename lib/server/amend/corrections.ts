import type { Input } from '../../contracts/routes'
import { unique } from '../../domain/collections'
import type { Happening } from '../../domain/events'
import { Problem } from '../../domain/problem'
import { answerKey, describeAnswer, type AnswerName } from '../../domain/study'
import { listOf } from '../../present/wording'
import type { Person } from '../access/actor'
import { requireOpen, writeStudy } from '../access/scope'
import { sql } from '../db/database'
import { sees, unblindIfDone } from '../sight/stage'
import { recordEvent } from '../store/events'
import { decisionsOf, loadItems, type Item } from '../store/items'
import { listRuns } from '../store/list-runs'
import { noteMasker } from '../store/note-masker'
import { withdrawCopies } from '../store/practice-answers'
import type { ResolutionBody } from '../store/read-items'
import type { MemberScope } from '../store/scope'
import { settle } from '../store/settle'

/** Only someone who is unblinded to an answer can know that its label is wrong, or name it by its system. */
async function findItem(scope: MemberScope, answer: AnswerName): Promise<Item> {
  requireOpen(scope)
  const [item] = await loadItems(
    scope,
    sql`t.id = (SELECT "twinSetId" FROM "Answer" WHERE "studyId" = ${scope.study.id} AND name = ${answerKey(answer)})`,
  )
  if (!item) throw new Problem('not_found', `There is no answer from ${describeAnswer(answer)}.`)

  if (!(await sees(scope, item.id)))
    throw new Problem('unblinding', 'You are blind to this answer. Unblind yourself before you correct its labels.')
  if (!item.isLive) throw new Problem('invalid', 'This answer is outside the sample, so nobody is asked about it.')
  return item
}

/** A refusal may say whether a dispute is open, or what a system's answer asks, so it must not undo the move. */
async function correct(actor: Person, name: string, work: (scope: MemberScope) => Promise<void>): Promise<void> {
  await writeStudy(actor, name, 'manage', (scope) => {
    requireOpen(scope)
    return unblindIfDone(scope)
  })
  await writeStudy(actor, name, 'manage', work)
}

async function append(
  scope: MemberScope,
  item: Item,
  stage: 'final' | 'cancelled',
  checks: string[],
  about: Omit<ResolutionBody, 'labels'>,
  event: Happening,
): Promise<void> {
  const body: ResolutionBody = { labels: Object.fromEntries(checks.map((check) => [check, null])), ...about }
  await scope.tx.resolution.create({
    data: { twinSetId: item.id, stage, by: [scope.member.id], body: JSON.stringify(body) },
  })
  await settle(scope, [item.id])
  await recordEvent(scope, event, item.id)
}

/** The checks are open again, on the answer and its twins, until someone who is still blind to them has resolved them. */
export const sendBack = (actor: Person, { name, checks: given, reason, ...answer }: Input<'sendBack'>): Promise<void> =>
  correct(actor, name, async (scope) => {
    const item = await findItem(scope, answer)
    const decisions = decisionsOf(item, scope.study.settings.review)
    const unknown = given.filter((id) => !item.checks.some((check) => check.id === id))
    if (unknown.length > 0)
      throw new Problem('invalid', `checks: people are not asked ${listOf(unknown)} about this answer.`)
    if (item.wanted > 0)
      throw new Problem('too_late', 'This answer does not have its blind reviews yet, so it has no label to correct.')
    const checks = unique(given).filter((id) => decisions.some(({ check, label }) => check.id === id && label !== null))
    if (checks.length === 0) return
    await withdrawCopies(scope, [item.id])
    const shown_reason = noteMasker(await listRuns(scope))(reason)
    await append(
      scope,
      item,
      'final',
      checks,
      { reason, shown_reason, blind: false, via: scope.via },
      { type: 'sent_back', checks, reason },
    )
  })

export const cancelSendBack = (
  actor: Person,
  { name, checks: given, ...answer }: Input<'cancelSendBack'>,
): Promise<void> =>
  correct(actor, name, async (scope) => {
    const item = await findItem(scope, answer)
    const waiting = decisionsOf(item, scope.study.settings.review).filter(
      ({ label, ruling }) => label === null && ruling,
    )
    const checks = unique(given)
    if (!checks.every((id) => waiting.some(({ check }) => check.id === id)))
      throw new Problem(
        'too_late',
        'That check is not waiting to be labelled again. It may have been resolved meanwhile.',
      )
    await append(scope, item, 'cancelled', checks, { reason: '' }, { type: 'send_back_cancelled', checks })
  })
