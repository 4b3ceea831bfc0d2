import type { Care } from '../../domain/reviewer-care'
import type { Person } from '../access/actor'
import { figuresFor } from '../results/kept-figures'
import { agreementAccess } from '../results/read-agreement'

/** Null for an owner who may not see agreement yet: these figures would tell them where others differ. */
export async function readCare(actor: Person, name: string): Promise<Care[] | null> {
  if ((await agreementAccess(actor, name)) !== 'open') return null
  return (await figuresFor(actor, name, 'manage', 'recent')).care
}
