import { reportOf } from '../../domain/report'
import { changesBetween } from '../../release/pages'
import { print, tableLines } from '../output'
import { readStudy } from '../read-study'

export async function diff(before: string, after: string): Promise<void> {
  const changes = changesBetween(reportOf((await readStudy(before)).study), reportOf((await readStudy(after)).study))
  print(...(changes.rows.length ? tableLines(changes) : ['No figure in the results table moved.']))
}
