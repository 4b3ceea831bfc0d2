import { personRow } from '../../contracts/crowds'
import type { Download, Input } from '../../contracts/routes'
import type { Actor } from '../access/actor'
import { readPeopleTable } from '../sight/people-table'
import * as formats from './tidy-formats'

export async function exportPeople(actor: Actor, { name, format }: Input<'exportPeople'>): Promise<Download> {
  const { people } = await readPeopleTable(actor, { name })
  const columns = personRow.keyof().options
  const rows = people.map((person) =>
    columns.map((column) => (column === 'flags' ? (person.flags?.join(' ') ?? null) : person[column])),
  )
  return { filename: `${name}-people.${format}`, body: await formats[format]({ columns, rows }, actor.via) }
}
