import type { Care } from '../../domain/reviewer-care'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { figuresIfOpen } from '../sight/read-agreement'

/** Null for an owner who may not see agreement yet: these figures would tell them where others differ. */
export async function readCare(actor: Person, name: string): Promise<{ care: Care[] | null; asOf: string | null }> {
  await readStudy(actor, name, 'manage', async () => undefined)
  const { figures } = await figuresIfOpen(actor, name, 'recent')
  return { care: figures?.care ?? null, asOf: figures?.asOf ?? null }
}
