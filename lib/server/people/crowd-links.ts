import { randomBytes } from 'node:crypto'
import type { CrowdLink } from '../../contracts/crowds'
import type { Input, Reply } from '../../contracts/routes'
import { CODE_PARAMETER, limitOf } from '../../domain/allocation/seats'
import { LIMITS } from '../../domain/limits'
import { Problem } from '../../domain/problem'
import { count } from '../../present/wording'
import { rowId, type Actor } from '../access/actor'
import { manageStudy, readStudy, writeStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { notFound } from '../not-found'
import { recordEvent } from '../store/events'
import type { Scope } from '../store/scope'
import { freeAbandonedSeats, seatingOf } from '../store/seats'
import { newSecret } from '../store/secrets'
import { hasOneOf } from '../store/tags'
import { isLoopback, publicAddress } from './address'
import { findMember } from './change-member'

async function linksOf({ tx, study }: Scope): Promise<CrowdLink[]> {
  const address = await publicAddress(tx)
  return (await seatingOf(tx, study.id)).map((link) => ({
    id: String(link.id),
    url: `${address}/take-part/${link.secret}`,
    local_only: isLoopback(new URL(address).hostname),
    seats: link.seats,
    free: link.free,
    share: link.share,
    tags: link.tags,
    closed: link.closed,
    code: link.code,
    practice_code: link.practiceCode,
    no_work_code: link.noWorkCode,
    done_url: link.doneUrl,
  }))
}

export const listLinks = (actor: Actor, { name }: Input<'links'>): Promise<Reply<'links'>> =>
  readStudy(actor, name, 'manage', async (scope) => ({ links: await linksOf(scope) }))

/** The share that lets these seats give every review that is still wanted. */
async function evenShare({ tx, study }: Scope, seats: number, tags: string[]): Promise<number> {
  const [open] = await query<{ reviews: number; answers: number }>(
    tx,
    sql`SELECT coalesce(sum(wanted), 0)::int AS reviews, count(*)::int AS answers FROM "TwinSet" t
        WHERE "studyId" = ${study.id} AND wanted > 0 ${hasOneOf(tags)}`,
  )
  if (!open!.reviews)
    throw new Problem(
      'invalid',
      `No answer${tags.length ? ' with those tags' : ''} is waiting for a review, so there is nothing to share out. Import answers first, or give a share.`,
    )
  return limitOf({ share: Math.min(Math.ceil(open!.reviews / seats), open!.answers) }, study.settings.review)
}

const newCode = (): string => randomBytes(4).toString('hex').toUpperCase()

export const createLink = (actor: Actor, { name, ...input }: Input<'createLink'>): Promise<Reply<'createLink'>> =>
  manageStudy(actor, name, async (scope) => {
    const { tx, study } = scope
    const { seats, share, tags = [], consent = '', done_url: doneUrl } = input
    if ((await tx.crowd.count({ where: { studyId: study.id } })) >= LIMITS.linksPerStudy)
      throw new Problem('too_large', `A study has at most ${count(LIMITS.linksPerStudy)} links. Add seats to one.`)
    const codes = {
      code: input.code ?? ((doneUrl && new URL(doneUrl).searchParams.get(CODE_PARAMETER)) || newCode()),
      practiceCode: input.practice_code ?? newCode(),
      noWorkCode: input.no_work_code ?? newCode(),
    }
    if (codes.practiceCode === codes.code || codes.noWorkCode === codes.code)
      throw new Problem('invalid', 'The completion code must differ from the other two, or it proves nothing.')
    const size = { seats, share: share ?? (await evenShare(scope, seats, tags)), even: share === undefined }
    await tx.crowd.create({
      data: { studyId: study.id, secret: newSecret(), tags, consent, doneUrl, ...size, ...codes },
    })
    await recordEvent(scope, { type: 'link_changed', seats, closed: false })
    return (await linksOf(scope)).at(-1)!
  })

/** Closing admits nobody new. Those who have joined go on. */
export const changeLink = (actor: Actor, { name, id, seats, closed }: Input<'changeLink'>): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    const where = { id: rowId(id), studyId: scope.study.id }
    const [link] = await scope.tx.crowd.updateManyAndReturn({ where, data: { seats, closed } })
    if (!link) throw notFound()
    await recordEvent(scope, { type: 'link_changed', seats: link.seats, closed: link.closed })
  })

/** For a participant who has lost their browser: the next one to come with their id takes its place. */
export const forgetBrowser = (actor: Actor, input: Input<'forgetBrowser'>): Promise<void> =>
  manageStudy(actor, input.name, async (scope) => {
    const { id, userId, participantId, pseudonym } = await findMember(scope, input.member)
    if (participantId === null) throw new Problem('invalid', 'Only a participant who has an id can be let in again.')
    await scope.tx.member.update({ where: { id }, data: { browser: null } })
    await scope.tx.credential.deleteMany({ where: { userId: userId! } })
    await recordEvent(scope, { type: 'browser_reset', member: pseudonym })
  })

/** Without the ids, nothing would stop a second turn from another browser, so the links close. */
export const eraseIds = (actor: Actor, { name }: Input<'eraseIds'>): Promise<Reply<'eraseIds'>> =>
  writeStudy(actor, name, 'manage', async (scope) => {
    const { tx, study } = scope
    await freeAbandonedSeats(scope)
    const known = { studyId: study.id, participantId: { not: null } }
    const { count: erased } = await tx.member.updateMany({
      where: { ...known, seat: { not: 'working' } },
      data: { participantId: null },
    })
    await tx.crowd.updateMany({ where: { studyId: study.id }, data: { closed: true } })
    await recordEvent(scope, { type: 'ids_erased', people: erased })
    return { erased, kept: await tx.member.count({ where: known }) }
  })
