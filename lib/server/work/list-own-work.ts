import type { Input, Reply } from '../../contracts/routes'
import { sidesOf } from '../../domain/preferences/sides'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { excerptOf, isSwapped } from '../store/reading-views'
import { ownVersions } from './own-versions'

const PAGE = 50

export function listHistory(actor: Person, { name, kind, page }: Input<'history'>): Promise<Reply<'history'>> {
  return readStudy(actor, name, 'visit', async ({ tx, member }) => {
    const rows = await tx.assignment.findMany({
      where: {
        memberId: member.id,
        kind: kind === 'review' ? { not: 'dispute' } : kind,
        state: { in: ['submitted', 'late'] },
        submittedAt: { not: null },
      },
      include: {
        reviews: { orderBy: { version: 'asc' } },
        practice: { select: { body: true, question: { select: { row: true } } } },
        twinSet: {
          select: {
            reading: true,
            dispute: true,
            question: { select: { row: true } },
            answers: { select: { id: true } },
            pairs: { select: { id: true } },
          },
        },
      },
      orderBy: [{ submittedAt: 'desc' }, { position: 'desc' }],
      skip: (page - 1) * PAGE,
      take: PAGE + 1,
    })
    const entries = rows.slice(0, PAGE).map(({ id, state, version, submittedAt, reviews, twinSet, practice }) => ({
      id,
      question: questionText(JSON.parse((twinSet ?? practice)!.question.row)),
      excerpt: sidesOf(twinSet ? JSON.parse(twinSet.reading) : JSON.parse(practice!.body).reading, isSwapped({ id }))
        .map(({ shown }) => excerptOf(shown))
        .join(' | '),
      late: state === 'late',
      retired: !!twinSet && twinSet.answers.length + twinSet.pairs.length === 0,
      open: kind === 'dispute' && twinSet!.dispute !== null && member.stage !== 'reviewing',
      versions: kind === 'review' ? ownVersions(reviews).length : version,
      submitted_at: submittedAt!.toISOString(),
    }))
    return { entries, more: rows.length > PAGE }
  })
}
