import type { ExportChoices } from '../../contracts/pages'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { wouldUnblind } from '../sight/downloads'
import { figuresFor } from '../sight/figures'
import { leftOutFields } from './left-out-fields'

export async function exportChoices(actor: Person, name: string): Promise<ExportChoices> {
  const unblinds = await readStudy(actor, name, 'export', (scope) => wouldUnblind(scope))
  const { choices, settings } = await figuresFor(actor, name, 'see_results', 'none')
  const prompts = (settings.rubric.preferences ?? []).map(({ id }) => `preference:${id}`)
  return { unblinds, notes: await leftOutFields(actor, name), ...choices, groups: [...choices.groups, ...prompts] }
}
