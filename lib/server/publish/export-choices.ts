import type { ExportChoices } from '../../contracts/pages'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { figuresFor } from '../sight/kept-figures'
import { exposureOf, labelledByOthers } from '../sight/unblinding'

export const exportChoices = async (actor: Person, name: string): Promise<ExportChoices> => ({
  exposure: await readStudy(actor, name, 'export', (scope) => exposureOf(scope, labelledByOthers(scope))),
  ...(await figuresFor(actor, name, 'see_results', 'recent')).choices,
})
