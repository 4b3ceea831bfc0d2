import { budget } from '../../contracts/sample'
import { levelText, marginText, sizeText } from '../../present/sample'
import { requireValid } from '../../present/validation'
import { plural } from '../../present/wording'
import { print, warn } from '../output'
import { runOperation } from '../run-operation'

export async function sample(name: string, options: object): Promise<void> {
  const { changed, size, of, grown } = await runOperation('setSample', {
    name,
    ...requireValid(budget, options, 'Check the budget.'),
  })
  const isWhole = size.clusters === of.clusters
  print(`People review ${sizeText(size, of)}, which takes ${plural(size.reviews, 'review')} in all.`)
  if (!changed) warn('Nothing changed.')
  if (!isWhole) warn(marginText(size.clusters))
  if (grown) warn(`The sample has grown after results were seen, so ranks are tested at ${levelText(grown)}, not 5%.`)
}
