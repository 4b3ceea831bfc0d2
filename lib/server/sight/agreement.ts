import type { AgreementFigures } from '../../contracts/agreement'
import type { Care } from '../../domain/reviewer-care'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import { figuresFor } from './figures'
import { sightOf } from './stage'

/** Null for someone who may not see disputes. Their first review may come in while it is worked out, so it asks twice. */
export async function agreementFor(
  actor: Actor,
  name: string,
): Promise<{ view: AgreementFigures; care: Care[] } | null> {
  const maySee = async (): Promise<boolean> => (await readStudy(actor, name, 'see_agreement', sightOf)).seesDisputes
  if (!(await maySee())) return null
  const { report, disputed, care } = await figuresFor(actor, name, 'see_agreement', 'all')
  return (await maySee()) ? { view: { groups: report.agreement, ...disputed }, care } : null
}
