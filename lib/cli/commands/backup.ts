import fs from 'node:fs'
import path from 'node:path'
import { assertNewFile } from '../../folder/disk'
import { warn } from '../output'
import { runOperation } from '../run-operation'

/** By whichever process, since it may be the server that writes, and dies. */
function removeDrafts(file: string): void {
  const [folder, draft] = [path.dirname(file), `${path.basename(file)}.partial-`]
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    if (name.startsWith(draft)) fs.rmSync(path.join(folder, name), { force: true })
}

export async function backUp({ out }: { out: string }): Promise<void> {
  await assertNewFile(out)
  const file = path.resolve(out)
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => (removeDrafts(file), process.kill(process.pid, signal)))
  const contents = await runOperation('backUp', { file }).finally(() => removeDrafts(file))
  warn(`Wrote ${contents} to ${out}. It holds password hashes and the key to sessions, so keep it private.`)
}

export async function restore(file: string): Promise<void> {
  warn(`Restored ${await runOperation('restore', { file: path.resolve(file) })}.`)
}
