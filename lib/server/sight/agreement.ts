import type { AgreementFigures } from '../../contracts/agreement'
import { agreementOf } from '../../domain/agreement'
import { ensure } from '../../domain/collections'
import { mostDisputed, type Disputed } from '../../domain/most-disputed'
import { viewOf, type View } from '../../domain/outcomes/view'
import { pairAgreementOf } from '../../domain/preferences/agreement'
import { reviewerCare, type Care } from '../../domain/reviewer-care'
import type { Question } from '../../domain/study'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import type { KeptOutcomes } from '../store/outcomes'
import type { Scope } from '../store/scope'
import { currentOutcomes } from './outcomes'
import { sightOf } from './stage'

async function worded(
  { tx, study }: Scope,
  { facts, questions }: ReturnType<typeof mostDisputed>,
): Promise<Pick<AgreementFigures, 'facts' | 'questions'>> {
  const names = [...facts, ...questions].map(({ question }) => question)
  const rows = await tx.question.findMany({ where: { studyId: study.id, name: { in: names } } })
  const asked = new Map(rows.map(({ name, row }): [string, Question] => [name, JSON.parse(row)]))
  const word = (row: Disputed): AgreementFigures['facts'][number] => ({
    ...row,
    question: asked.get(row.question)!.question,
    fact: asked.get(row.question)!.facts.find(({ id }) => `fact:${id}` === row.fact)?.text,
    opening: { question: row.question, check: row.fact },
  })
  return { facts: facts.map(word), questions: questions.map(word) }
}

/** By table, what has been worked out since its last label. */
const shared = globalThis as {
  secondreadAgreement?: WeakMap<KeptOutcomes, { event: number; made: Map<string, unknown> }>
}
const known = (shared.secondreadAgreement ??= new WeakMap())

/**
 * A figure from everyone's labels, or null for someone who may not see disputes. Their first review may come in while it
 * is worked out, so it asks twice.
 */
async function figureInSight<T>(actor: Actor, name: string, id: string, from: (view: View) => T): Promise<T | null> {
  const maySee = async (): Promise<boolean> => (await readStudy(actor, name, 'see_agreement', sightOf)).seesDisputes
  if (!(await maySee())) return null
  const { kept } = await currentOutcomes(actor, name, 'see_agreement', () => null)
  if (known.get(kept)?.event !== kept.event) known.set(kept, { event: kept.event, made: new Map() })
  const figure = ensure(known.get(kept)!.made, id, () => from(viewOf(kept.table))) as T
  return (await maySee()) ? figure : null
}

export const agreementFor = (
  actor: Actor,
  name: string,
): Promise<Pick<AgreementFigures, 'groups' | 'preferences'> | null> =>
  figureInSight(actor, name, 'agreement', (view) => ({
    groups: agreementOf(view),
    preferences: pairAgreementOf(view).filter(({ units }) => units > 0),
  }))

export async function mostDisputedFor(
  actor: Actor,
  name: string,
): Promise<Pick<AgreementFigures, 'facts' | 'questions'> | null> {
  const disputed = await figureInSight(actor, name, 'disputed', mostDisputed)
  return disputed && readStudy(actor, name, 'see_agreement', (scope) => worded(scope, disputed))
}

export const careFor = (actor: Actor, name: string): Promise<Care[] | null> =>
  figureInSight(actor, name, 'care', reviewerCare)
