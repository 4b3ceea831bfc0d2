import type { Input, Reply } from '../../contracts/routes'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { notFound } from '../not-found'
import { loadOwnTurn } from '../store/own-turn'
import { assignmentView } from '../store/reading-views'
import { isClosed } from '../store/scope'

export function readReview(actor: Person, { id }: Input<'assignment'>): Promise<Reply<'assignment'>> {
  return readStudy(actor, { assignment: id }, 'visit', async (scope) => {
    const { set, turn } = await loadOwnTurn(scope, id, 'review')
    if (!turn.review) throw notFound()
    return {
      assignment: assignmentView(set, turn, scope.study.protocolVersion),
      review: { labels: turn.review.labels, note: turn.notes?.note, remarks: turn.notes?.remarks },
      revisable: turn.state === 'submitted' && !turn.locked && set.isLive && !isClosed(scope),
    }
  })
}
