import type { Input } from '../../contracts/routes'
import { rowId, type Actor, type Person } from '../access/actor'
import { requireUnarchived, writeStudy } from '../access/scope'
import { notFound } from '../not-found'
import { recordEvent } from '../store/events'
import { loadOwnTurn } from '../store/own-turn'

export function flagQuestion(actor: Person, { id, reason }: Input<'flag'>): Promise<void> {
  return writeStudy(actor, { assignment: id }, 'review', async (scope) => {
    requireUnarchived(scope)
    const { set } = await loadOwnTurn(scope, id, 'review')
    const flag = { questionId: set.questionId, memberId: scope.member.id, reason }
    if (await scope.tx.flag.count({ where: { ...flag, closed: false } })) return
    await scope.tx.flag.create({ data: flag })
    await recordEvent(scope, { type: 'flagged', question: set.question.id, reason })
  })
}

export function closeFlag(actor: Actor, { name, id }: Input<'closeFlag'>): Promise<void> {
  return writeStudy(actor, name, 'manage', async (scope) => {
    const flag = await scope.tx.flag.findFirst({
      where: { id: rowId(id), question: { studyId: scope.study.id } },
      include: { question: true },
    })
    if (!flag) throw notFound()
    await scope.tx.flag.update({ where: { id: flag.id }, data: { closed: true } })
    await recordEvent(scope, { type: 'flag_closed', question: flag.question.name })
  })
}
