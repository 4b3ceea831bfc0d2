import type { ExportChoices } from '../../contracts/pages'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { wouldUnblind } from '../sight/downloads'
import { figuresFor } from '../sight/figures'

export const exportChoices = async (actor: Person, name: string): Promise<ExportChoices> => ({
  unblinds: await readStudy(actor, name, 'export', (scope) => wouldUnblind(scope)),
  ...(await figuresFor(actor, name, 'see_results', 'none')).choices,
})
