import type { Download } from '../contracts/routes'
import { COMMAND_LINE, type Actor } from '../server/access/actor'
import { setSample } from '../server/amend/sample'
import { restore } from '../server/db/backup'
import { importStudy } from '../server/intake/import-study'
import { withProgress, type ProgressListener } from '../server/jobs/progress'
import { issueResetLink, setAccount } from '../server/people/administer'
import { removeMember } from '../server/people/change-member'
import { changeLink, createLink, eraseIds, listLinks } from '../server/people/crowd-links'
import { addMemberWithToken, invite } from '../server/people/invite'
import { backUp } from '../server/publish/back-up'
import { exportLabels, exportResults } from '../server/publish/export-labels'
import { exportPeople } from '../server/publish/export-people'
import { downloadExport, exportStudy } from '../server/publish/export-study'
import { leftOutFields } from '../server/publish/left-out-fields'
import { readStatus } from '../server/sight/status'
import { PACKAGE_ROOT } from './package-root'

const asCommandLine =
  <Input, Output>(operation: (actor: Actor, input: Input) => Promise<Output>) =>
  (input: Input): Promise<Output> =>
    operation(COMMAND_LINE, input)

/** A stream cannot cross from the server to the command, so a file crosses whole. */
const asFile =
  <Input>(operation: (actor: Actor, input: Input) => Promise<Download>) =>
  async (input: Input): Promise<Uint8Array[]> => {
    const parts: Uint8Array[] = []
    for await (const part of (await operation(COMMAND_LINE, input)).body) parts.push(part)
    return parts
  }

/** What the command line can ask of a database, in this process or in a running server. */
export const OPERATIONS = {
  importStudy: asCommandLine(importStudy),
  exportStudy: asCommandLine(exportStudy),
  exportZip: asFile(downloadExport),
  exportLabels: asFile(exportLabels),
  exportResults: asFile(exportResults),
  leftOutFields: asCommandLine(leftOutFields),
  readStatus: asCommandLine(readStatus),
  setSample: asCommandLine(setSample),
  exportPeople: asFile(exportPeople),
  createLink: asCommandLine(createLink),
  listLinks: asCommandLine(listLinks),
  changeLink: asCommandLine(changeLink),
  eraseIds: asCommandLine(eraseIds),
  invite: asCommandLine(invite),
  removeMember: asCommandLine(removeMember),
  issueResetLink: asCommandLine(issueResetLink),
  setAccount: asCommandLine(setAccount),
  addMemberWithToken,
  backUp,
  restore: (input: { file: string }) => restore(input, PACKAGE_ROOT),
}

export type Operations = typeof OPERATIONS

export const runHere = (name: keyof Operations, input: unknown, onProgress: ProgressListener): Promise<unknown> =>
  withProgress<unknown>(onProgress, () => OPERATIONS[name](input as never))
