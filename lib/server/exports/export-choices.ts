import type { ExportChoices } from '../../contracts/pages'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { exposureOf, labelledByOthers } from '../answers/unblinding'
import { figuresFor } from '../results/kept-figures'

export const exportChoices = async (actor: Person, name: string): Promise<ExportChoices> => ({
  exposure: await readStudy(actor, name, 'export', (scope) => exposureOf(scope, labelledByOthers(scope))),
  ...(await figuresFor(actor, name, 'see_results', 'recent')).choices,
})
