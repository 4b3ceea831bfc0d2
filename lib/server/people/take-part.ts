// A participant's account has no address and no password, and is made here and nowhere else. Nothing that they type is
// looked up among accounts, so they can take none over, and no invitation or sign-in can reach theirs.
import { endingOf, limitOf, type Ending } from '../../domain/allocation/seats'
import { checksFor } from '../../domain/mixing'
import { Problem } from '../../domain/problem'
import { titleOf } from '../../domain/study'
import { sha256 } from '../../folder/files'
import { COMMAND_LINE, NO_ADDRESS } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { db } from '../db/database'
import type { Crowd, Member } from '../db/generated/client'
import { enrol } from '../store/enrol'
import { isClosed, type Scope } from '../store/scope'
import { freeAbandonedSeats, seatingOf } from '../store/seats'
import { isWithinRate } from './attempts'
import { issueSession, type Entry } from './credentials'

interface Visitor {
  /** From the platform, or typed. */
  id?: string
  /** A secret that only their browser has. */
  browser?: string
}

export interface Welcome {
  study: { name: string; title: string }
  consent: string
  /** The most that they will be asked to review. */
  answers: number
  state: 'open' | 'full' | 'closed' | 'back' | 'elsewhere'
  /** Their own account, if they are back. */
  accountId: number | null
  /** For someone who cannot join. */
  ending: Ending
}

const findLink = (secret: string): Promise<(Crowd & { study: { name: string } }) | null> =>
  /^[\w-]+$/.test(secret)
    ? db().crowd.findUnique({ where: { secret }, include: { study: { select: { name: true } } } })
    : Promise.resolve(null)

/** An id is one person in the whole study, whichever link they came by. It opens nothing without their browser. */
async function admissionOf(
  scope: Scope,
  link: Crowd,
  { id, browser }: Visitor,
): Promise<{ state: Welcome['state']; member?: Member }> {
  const { tx, study } = scope
  const mark = browser && sha256(browser)
  const first = async (where: object): Promise<Member | undefined> =>
    (await tx.member.findFirst({ where: { studyId: study.id, ...where }, orderBy: { id: 'desc' } })) ?? undefined
  const named = id ? await first({ participantId: id }) : undefined
  if (named) return { state: (named.browser ?? mark) === mark ? 'back' : 'elsewhere', member: named }
  const member = mark ? await first({ browser: mark, ...(id && { participantId: null }) }) : undefined
  if (member) return { state: 'back', member }
  const { closed, free } = (await seatingOf(tx, study.id)).find((one) => one.id === link.id)!
  return { state: closed || isClosed(scope) ? 'closed' : free > 0 ? 'open' : 'full' }
}

/** Takes no seat, since a program that previews links asks for it too. */
export async function describeCrowdLink(secret: string, visitor: Visitor): Promise<Welcome | null> {
  const link = await findLink(secret)
  if (!link) return null
  return readStudy(COMMAND_LINE, link.study.name, 'visit', async (scope) => {
    const { tx, study } = scope
    const { state, member } = await admissionOf(scope, link, visitor)
    const share = limitOf(link, study.settings.review)
    const mixed = (use: string): Promise<number> =>
      tx.practice.count({ where: { use, removed: false, question: { studyId: study.id } } })
    return {
      study: { name: study.name, title: titleOf(study.settings) },
      consent: link.consent,
      answers: share + Math.min(await mixed('attention'), checksFor(share)) + Math.min(await mixed('cover'), share),
      state,
      accountId: state === 'back' ? member!.userId : null,
      ending: endingOf('no_work', link),
    }
  })
}

async function seat(scope: Scope, link: Crowd, participantId: string): Promise<Member> {
  const { tx } = scope
  const user = await tx.user.create({ data: { email: NO_ADDRESS, name: '' } })
  const { id, pseudonym } = await enrol({ ...scope, via: 'page' }, user.id, ['participant'], link.tags)
  // So that the id is in one place, from which it can be erased.
  await tx.user.update({ where: { id: user.id }, data: { name: pseudonym } })
  const data = { crowdId: link.id, participantId, seat: 'working', activeAt: new Date() }
  return tx.member.update({ where: { id }, data })
}

const FEWEST_JOINS_A_MINUTE = 60

const REFUSALS: Partial<Record<Welcome['state'], string>> = {
  full: 'The last place has just been taken.',
  closed: 'This study takes no more people.',
  elsewhere:
    'Someone has begun under that name in another browser. If it was you, go on there. If not, add something to your name.',
}

/** Takes a seat, or resumes. */
export async function takePart(
  secret: string,
  visitor: Visitor & { browser: string },
): Promise<Entry & { destination: string }> {
  const link = await findLink(secret)
  if (!link) throw new Problem('not_found', 'This link does not work.')
  const browser = sha256(visitor.browser)
  const isKnown = !!(await db().member.findFirst({
    where: { studyId: link.studyId, browser, participantId: visitor.id },
    select: { id: true },
  }))
  if (!isKnown && !(await isWithinRate(`link ${link.secret}`, Math.max(FEWEST_JOINS_A_MINUTE, link.seats))))
    throw new Problem('too_many', 'Many people are joining just now. Try again in a minute.')
  return writeStudy(COMMAND_LINE, link.study.name, 'manage', async (scope) => {
    await freeAbandonedSeats(scope)
    const { state, member: known } = await admissionOf(scope, link, visitor)
    if (REFUSALS[state]) throw new Problem('too_late', REFUSALS[state])
    if (!known && !visitor.id) throw new Problem('invalid', 'Give your name.')
    const { id, userId } = known ?? (await seat(scope, link, visitor.id!))
    await scope.tx.member.update({ where: { id }, data: { browser } })
    const session = await issueSession(scope.tx, userId!)
    return { accountId: userId!, session, destination: `/studies/${link.study.name}/review` }
  })
}
