import type { Download, Input } from '../../contracts/routes'
import type { PackedFiles } from '../../folder/packed'
import { zipParts } from '../../folder/zip'
import type { Actor } from '../access/actor'
import { atOneMoment } from '../access/snapshot'
import { heavy } from '../jobs/heavy'
import { settingsToPublish } from '../sight/seed'
import { loadHistory } from './load-history'
import { recordExport } from './record-export'
import { writeFolder } from './write-folder'

export const exportStudy = heavy('exportStudy', (actor: Actor, input: Input<'export'>): Promise<PackedFiles> => {
  const hasHumanLabels = input.human_labels !== false
  let recorded: boolean | undefined
  return atOneMoment(
    actor,
    input.name,
    'export',
    async (scope) => {
      recorded = await recordExport(scope, input, recorded)
      return settingsToPublish(scope, input)
    },
    async (moment, settings) =>
      writeFolder(moment, { settings, hasHumanLabels, history: await loadHistory(moment, hasHumanLabels) }),
  )
})

export const downloadExport = heavy(
  'downloadExport',
  async (actor: Actor, input: Input<'export'>): Promise<Download> => ({
    filename: `${input.name}.zip`,
    body: zipParts(input.name, await exportStudy(actor, input)),
  }),
)
