import type { Reply } from '../../contracts/routes'
import { titleOf } from '../../domain/study'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'

/** What any member may know of a study. */
export type StudyHeader = Reply<'studies'>['studies'][number] & {
  guidelines: string
  hasJudges: boolean
  hasAgreement: boolean
}

export const readHeader = (actor: Person, name: string): Promise<StudyHeader> =>
  readStudy(actor, name, 'visit', async ({ tx, study: { id, settings, closed, archived }, member }) => ({
    name,
    title: titleOf(settings),
    guidelines: settings.guidelines,
    roles: member.roles,
    hasAgreement: settings.review.reviewers > 1,
    hasJudges: !!(
      (await tx.judgeReview.findFirst({ where: { studyId: id }, select: { id: true } })) ??
      (await tx.pair.findFirst({ where: { studyId: id, judges: { not: '[]' } }, select: { id: true } }))
    ),
    closed,
    archived,
  }))
