import { Problem } from '../../domain/problem'
import { protocolOf } from '../../domain/protocol'
import type { Settings } from '../../domain/settings'
import type { Amendment, Question } from '../../domain/study'
import { sha256 } from '../../folder/files'
import { sql } from '../db/database'
import { settledSettings } from './citations'
import { requireFollowed } from './due'
import { rareEvents, recordEvent } from './events'
import { readQuestions } from './load-study'
import type { Scope } from './scope'

const MOST_NOTICES = 5

type Edit = (question: Question) => Question | []

async function hashProtocol(
  { tx, study }: Scope,
  settings = study.settings,
  edit: Edit = (one) => one,
): Promise<string> {
  const rows = await readQuestions(
    tx,
    study.id,
    study.staging ? sql`AND t.id <= ${study.staging.marks.Question}` : sql``,
  )
  return sha256(
    protocolOf(
      settings,
      rows.flatMap(([, question]) => edit(question)),
    ),
  )
}

/** The hash with these settings, and the questions so edited. It reads every question, so a large change asks before its lock. */
export const protocolWith = async (scope: Scope, settings?: Settings, edit?: Edit): Promise<string | null> =>
  scope.study.protocol && hashProtocol(scope, settings, edit)

/** Called at the first hand-out. */
export async function fixProtocol(scope: Scope): Promise<void> {
  const { tx, study } = scope
  // Answers that are on their way out have no say in whether citations count.
  await requireFollowed(
    scope,
    sql`SELECT "questionId" FROM "Due" WHERE "studyId" = ${study.id} AND leaving IS NOT NULL`,
  )
  study.settings = await settledSettings(scope)

  study.protocol = await hashProtocol(scope)
  await tx.study.update({
    where: { id: study.id },
    data: { protocol: study.protocol, settings: JSON.stringify(study.settings) },
  })
  await recordEvent(scope, { type: 'protocol_fixed', protocol: study.protocol })
}

/** Unknown for the command line, which may have scored an export at any time. */
async function hasSeenResults(scope: Scope): Promise<boolean | undefined> {
  if (!scope.member) return undefined
  for (const type of ['results_viewed', 'unblinded', 'exported', 'frozen', 'release_downloaded'] as const)
    if ((await rareEvents(scope, type)).some(({ by }) => by === scope.member!.pseudonym)) return true
  return false
}

/** Publishes a change that has already been written, with its reason. `known` is the protocol's hash after it. */
export async function amend(scope: Scope, change: string, reason: string, known?: string | null): Promise<void> {
  const { tx, study, member } = scope
  const protocol = known ?? (await protocolWith(scope))
  if (protocol !== study.protocol) {
    Object.assign(study, { protocol, protocolVersion: study.protocolVersion + 1 })
    await tx.study.update({ where: { id: study.id }, data: { protocol, protocolVersion: study.protocolVersion } })
  }
  const row: Amendment = {
    date: new Date().toISOString(),
    change,
    reason,
    by: member?.pseudonym,
    seen_results: await hasSeenResults(scope),
  }
  await tx.amendment.create({ data: { studyId: study.id, row: JSON.stringify(row) } })
  await recordEvent(scope, { type: 'amended', change, reason, protocol })
}

export async function tellReviewers({ tx, study }: Scope, notices: string[]): Promise<void> {
  if (study.protocol === null || notices.length === 0) return
  const told = notices.length > MOST_NOTICES ? [...notices.slice(0, MOST_NOTICES), 'Other facts changed too.'] : notices
  study.notices = [...study.notices, ...told.map((notice) => notice.replace(/[\0\p{Cs}]/gu, ''))]
  await tx.study.update({ where: { id: study.id }, data: { notices: study.notices } })
}

export function requireReason(
  { protocol }: { protocol: string | null },
  change: string,
  reason: string | undefined,
): void {
  if (protocol === null || reason) return
  throw new Problem(
    'needs_amendment',
    'Review has begun, so this is an amendment, which needs a reason and is published.',
    [change],
  )
}

/** Before the first hand-out a change is only noted. After it, it is an amendment. */
export async function recordChange(
  scope: Scope,
  what: string,
  reason: string | undefined,
  effect?: string,
  protocol?: string | null,
): Promise<void> {
  const change = effect ? `${what} ${effect}` : what
  requireReason(scope.study, change, reason)
  await (scope.study.protocol === null
    ? recordEvent(scope, { type: 'settings_changed', change })
    : amend(scope, change, reason!, protocol))
}
