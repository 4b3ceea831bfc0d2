import path from 'node:path'
import { assertNewFile } from '../../folder/disk'
import { warn } from '../output'
import { runOperation } from '../run-operation'

export async function backUp({ out }: { out: string }): Promise<void> {
  await assertNewFile(out)
  const contents = await runOperation('backUp', { file: path.resolve(out) })
  warn(`Wrote ${contents} to ${out}. It holds password hashes and the key to sessions, so keep it private.`)
}

export async function restore(file: string): Promise<void> {
  warn(`Restored ${await runOperation('restore', { file: path.resolve(file) })}.`)
}
