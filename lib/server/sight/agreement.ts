import type { AgreementFigures } from '../../contracts/agreement'
import type { Disputed } from '../../domain/most-disputed'
import type { Care } from '../../domain/reviewer-care'
import type { Question } from '../../domain/study'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import type { Scope } from '../store/scope'
import { figuresFor, type Figures } from './figures'
import { sightOf } from './stage'

async function worded(
  { tx, study }: Scope,
  { facts, questions }: Figures['disputed'],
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

/** Null for someone who may not see disputes. Their first review may come in while it is worked out, so it asks twice. */
export async function agreementFor(
  actor: Actor,
  name: string,
): Promise<{ view: AgreementFigures; care: Care[] } | null> {
  if (!(await readStudy(actor, name, 'see_agreement', sightOf)).seesDisputes) return null
  const { report, disputed, care } = await figuresFor(actor, name, 'see_agreement', 'all')
  return readStudy(actor, name, 'see_agreement', async (scope) =>
    (await sightOf(scope)).seesDisputes
      ? { view: { groups: report.agreement, ...disputed, ...(await worded(scope, disputed)) }, care }
      : null,
  )
}
