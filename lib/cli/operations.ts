import { COMMAND_LINE, type Actor } from '../server/access/actor'
import { issueResetLink, setAccount } from '../server/accounts/administer'
import { backUp, restore } from '../server/db/backup'
import { importStudy } from '../server/imports/import-study'
import { removeMember } from '../server/members/change-member'
import { addMemberWithToken, invite } from '../server/members/invite'
import { exportLabels, exportResults } from '../server/exports/export-labels'
import { withProgress, type ProgressListener } from '../server/progress'
import { downloadExport, exportStudy } from '../server/exports/export-study'

const asCommandLine =
  <Input, Output>(operation: (actor: Actor, input: Input) => Promise<Output>) =>
  (input: Input): Promise<Output> =>
    operation(COMMAND_LINE, input)

/** What the command line can ask of a database, in this process or in a running server. */
export const OPERATIONS = {
  importStudy: asCommandLine(importStudy),
  exportStudy: asCommandLine(exportStudy),
  exportZip: asCommandLine(downloadExport),
  exportLabels: asCommandLine(exportLabels),
  exportResults: asCommandLine(exportResults),
  invite: asCommandLine(invite),
  removeMember: asCommandLine(removeMember),
  issueResetLink: asCommandLine(issueResetLink),
  setAccount: asCommandLine(setAccount),
  addMemberWithToken,
  backUp,
  restore,
}

export type Operations = typeof OPERATIONS

export const runHere = (name: keyof Operations, input: unknown, onProgress: ProgressListener): Promise<unknown> =>
  withProgress<unknown>(onProgress, () => OPERATIONS[name](input as never))
