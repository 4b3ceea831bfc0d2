import type { Download, Input } from '../../contracts/routes'
import type { Files } from '../../folder/files'
import { withoutHumanLabels } from '../../folder/without-human-labels'
import { folderFiles } from '../../folder/write'
import { zipStream } from '../../folder/zip'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { heavy } from '../jobs/heavy'
import { keepsSeed, withoutSeed } from '../sight/seed'
import type { Scope } from '../store/scope'
import { loadFolder } from './load-folder'
import { recordExport } from './record-export'

export const exportStudy = heavy('exportStudy', async (actor: Actor, input: Input<'export'>): Promise<Files> => {
  const record = (scope: Scope): Promise<boolean> => recordExport(scope, input).then(() => keepsSeed(scope, input))
  const whole = await loadFolder(actor, input.name, 'export', record, writeStudy)
  const { study, history } = input.human_labels === false ? withoutHumanLabels(whole.study, whole.history) : whole
  return folderFiles(withoutSeed(study, whole.found), history)
})

export const downloadExport = heavy(
  'downloadExport',
  async (actor: Actor, input: Input<'export'>): Promise<Download> => ({
    filename: `${input.name}.zip`,
    body: zipStream(input.name, await exportStudy(actor, input)),
  }),
)
