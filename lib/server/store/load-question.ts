import { notFound } from '../not-found'
import { loadStudy } from './load-study'
import type { Scope } from './scope'
import type { StoredStudy } from './stored-study'

export const included = ({ study }: Scope, more: object = {}): { where: object; orderBy: { id: 'asc' } } => ({
  where: { studyId: study.id, excluded: false, id: { lte: study.staging?.marks.Question }, ...more },
  orderBy: { id: 'asc' },
})

/** The study as if it had only this question, or only its first. */
export async function loadQuestion(scope: Scope, name: string | undefined): Promise<StoredStudy> {
  const found = await scope.tx.question.findFirst(included(scope, { name }))
  if (!found) throw notFound()
  return loadStudy(scope, found.id)
}
