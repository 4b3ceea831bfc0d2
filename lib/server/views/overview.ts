import type { DoubtfulWord, FlagView, MemberView } from '../../contracts/pages'
import { countDisputes, type Account } from '../../domain/allocation/account'
import { can, isReviewing } from '../../domain/permissions'
import { factsWanted } from '../../domain/settings'
import { nextSteps, type Housekeeping, type Step } from '../../present/next-steps'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { accountOf } from '../sight/account'
import { countResolved, membersOf } from '../sight/members'
import { resolvedInSight } from '../sight/status'
import { secondsFor } from '../store/answers-left'
import { countReviewsDone } from '../store/count-reviews'
import { rareEvents } from '../store/events'
import { hasOwnAnswersLeft, releaseIdleHolds } from '../store/holds'
import { hasLoneSystem } from '../store/lone-system'
import { outlineOf, questionCounts } from '../store/outline'
import { measuredPace } from '../store/sample'
import { isClosed, type MemberScope } from '../store/scope'
import { freeAbandonedSeats } from '../store/seats'
import { revisionOf } from '../store/shape'
import { doubtfulWords } from './doubtful-words'

export interface StudyProgress {
  reviewsDone: number
  reviewsWanted: number
  hasSample: boolean
  /** Null for an owner who may not see disputes yet. */
  disputes: { resolved: number; open: number } | null
  /** The reviewing left to do, over all reviewers, at their pace so far. */
  secondsLeft: number | null
  /** All that is left to review is one system's, and this many decided answers are mixed in. */
  loneSystem: { mixed: number; questions: number } | null
  members: MemberView[]
  flags: FlagView[]
  doubtful: DoubtfulWord[]
}

export interface Overview {
  steps: Step[]
  own: {
    mayReview: boolean
    reviewed: number
    reviewsLeft: number
    secondsLeft: number | null
    resolved: number
    /** Theirs to resolve, now or with the other reviewer. */
    disputesOpen: number
    seesDisputes: boolean
  }
  /** For owners. */
  progress: StudyProgress | null
}

async function loneSystemOf(scope: MemberScope): Promise<StudyProgress['loneSystem']> {
  const since = (await rareEvents(scope, 'lone_system')).at(-1)?.id
  if (!since || !(await hasLoneSystem(scope))) return null
  const waiting = { studyId: scope.study.id, twinSets: { some: { wanted: { gt: 0 } } } }
  const isChosen = (await rareEvents(scope, 'mixed_in')).some(({ id, as }) => id > since && as === 'cover')
  return {
    mixed: isChosen
      ? await scope.tx.practice.count({
          where: { use: 'cover', removed: false, question: { studyId: scope.study.id } },
        })
      : 0,
    questions: await scope.tx.question.count({
      where: { ...waiting, AND: { twinSets: { some: { wanted: 0, assignments: { some: { state: 'submitted' } } } } } },
    }),
  }
}

async function progressOf(scope: MemberScope, { reviews, disputes }: Account): Promise<StudyProgress> {
  const { tx, study } = scope
  const [pace] = await measuredPace(scope)
  const flags = await tx.flag.findMany({
    where: { question: { studyId: study.id }, closed: false },
    include: { question: true, member: { include: { user: true } } },
    orderBy: { id: 'asc' },
  })
  const resolved = await resolvedInSight(scope)
  return {
    reviewsDone: await countReviewsDone(scope),
    reviewsWanted: reviews!.wanted,
    hasSample: !!study.settings.review.sample,
    disputes: resolved === null ? null : { resolved, open: countDisputes(disputes) },
    secondsLeft: pace === null ? null : pace * reviews!.wanted,
    loneSystem: await loneSystemOf(scope),
    members: (await membersOf(scope)).filter(({ roles, reviewed }) => roles.length > 0 || reviewed > 0),
    flags: flags.map(({ id, reason, question, member }) => ({
      id,
      reason,
      question: questionText(JSON.parse(question.row)),
      who: member.user!.name,
    })),
    doubtful: await doubtfulWords(scope),
  }
}

async function currentRelease(scope: MemberScope): Promise<string | null> {
  const last = (await rareEvents(scope, 'frozen')).at(-1)
  if (!last || last.id < (await revisionOf(scope))) return null
  const where = { studyId: scope.study.id, name: last.release, withdrawnAt: null, humanLabels: true }
  return (await scope.tx.release.count({ where })) ? last.release : null
}

async function housekeepingOf(scope: MemberScope, progress: StudyProgress): Promise<Housekeeping> {
  const { tx, study } = scope
  const asked = study.protocol || !progress.reviewsWanted ? undefined : await questionCounts(scope)
  const members = await tx.member.findMany({
    where: { studyId: study.id, userId: { not: null } },
    include: { user: true },
  })
  return {
    answers: (await outlineOf(scope)).answers,
    withoutFacts: asked ? factsWanted(study.settings, asked.withoutFacts, asked.questions) : 0,
    doubtfulWords: progress.doubtful.length,
    flags: progress.flags.length,
    invitations: await tx.link.count({
      where: { studyId: study.id, kind: 'invitation', expiresAt: { gt: new Date() } },
    }),
    release: await currentRelease(scope),
    people: new Map(members.map(({ id, pseudonym, user }) => [id, { name: user!.name, pseudonym }])),
  }
}

async function overviewOf(scope: MemberScope): Promise<Overview> {
  const { member } = scope
  const account = await accountOf(scope)
  const { self, sight, disputes } = account
  const progress = account.reviews && (await progressOf(scope, account))
  const reviewsLeft = self.practice === 'failed' ? 0 : self.left
  return {
    steps: nextSteps(account, isClosed(scope), progress ? await housekeepingOf(scope, progress) : undefined),
    own: {
      mayReview: can(member.roles, 'review'),
      reviewed: self.reviewed,
      reviewsLeft,
      secondsLeft: secondsFor(member, reviewsLeft),
      resolved: await countResolved(scope),
      disputesOpen: countDisputes(
        disputes.filter(({ isTheirs, on }) => isTheirs || on === 'consensus' || on === 'review'),
      ),
      seesDisputes: sight.seesDisputes,
    },
    progress,
  }
}

export async function readOverview(actor: Person, name: string): Promise<Overview> {
  const isOwner = await writeStudy(actor, name, 'visit', async (scope) => {
    // As on the work pages, someone who has run out is offered what idle people hold.
    const { member } = scope
    if (isReviewing(member) ? !(await hasOwnAnswersLeft(scope)) : member.roles.includes('adjudicator'))
      await releaseIdleHolds(scope)
    await freeAbandonedSeats(scope)
    return can(member.roles, 'manage')
  })
  return readStudy(actor, name, isOwner ? 'manage' : 'visit', overviewOf)
}
