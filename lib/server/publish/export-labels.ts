import type { Download, Input } from '../../contracts/routes'
import { bytesOf } from '../../folder/files'
import { resultSheets, tidyResults } from '../../present/tidy-results'
import { resultsMarkdown } from '../../release/pages'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { atOneMoment } from '../access/snapshot'
import { heavy } from '../jobs/heavy'
import { currentOutcomes } from '../sight/outcomes'
import { readReport } from '../sight/report'
import { settingsToPublish } from '../sight/seed'
import { shapeOf } from '../store/shape'
import { labelTables, preferenceTables, type Outcomes } from './label-tables'
import { recordExport } from './record-export'
import * as formats from './tidy-formats'

type Request = Input<'exportLabels'>

/** Gives nothing if the study has been reshaped since the table. Preferences need none. */
const exportRows = heavy(
  'exportRows',
  async (actor: Actor, input: Request, outcomes?: Outcomes): Promise<Download | undefined> => {
    const { name, set, format } = input
    const body = await atOneMoment(
      actor,
      name,
      'export',
      async (scope) => ({ settings: await settingsToPublish(scope, {}), shape: await shapeOf(scope) }),
      async (moment, { settings, shape }) => {
        if (set === 'preferences') return formats.joined(preferenceTables(moment, input), format, actor.via)
        return shape > outcomes!.event
          ? undefined
          : formats.joined(labelTables(moment, settings, set, input, outcomes!), format, actor.via)
      },
    )
    if (!body) return undefined
    await writeStudy(actor, name, 'export', (scope) => recordExport(scope, input))
    return { filename: `${name}-${set}.${format}`, body }
  },
)

export async function exportLabels(actor: Actor, input: Request): Promise<Download> {
  const found = input.set === 'preferences' ? undefined : await currentOutcomes(actor, input.name, 'export', () => null)
  return (await exportRows(actor, input, found?.kept)) ?? exportLabels(actor, input)
}

export async function exportResults(actor: Actor, { name, format }: Input<'exportResults'>): Promise<Download> {
  const report = await readReport(actor, { name }, actor.via === 'token')
  const write = {
    md: () => [bytesOf(resultsMarkdown(report))],
    csv: () => formats.csv(tidyResults(report), actor.via),
    xlsx: () => formats.workbook(resultSheets(report)),
  }
  return { filename: `${name}-results.${format}`, body: await write[format]() }
}
