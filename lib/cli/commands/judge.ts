import path from 'node:path'
import type { Variant } from '../../domain/judges/variant-names'
import { assertNewFile, writeNewFile } from '../../folder/disk'
import { batchesOf, batchLines, judgeTasksOf } from '../../folder/judge-tasks'
import { listOf, plural } from '../../present/wording'
import { warn } from '../output'
import { readStudy } from '../read-study'

interface Options {
  model: string
  out?: string
  variants?: Variant[]
}

/** Of several files, none takes the name itself, so that a script cannot mistake a part for the whole. */
function filesFor(out: string, length: number): string[] {
  const { dir, name, ext } = path.parse(out)
  return length === 1 ? [out] : Array.from({ length }, (_, at) => path.join(dir, `${name}-${at + 1}${ext}`))
}

export async function writeJudgeTasks(location: string, { model, out, variants = [] }: Options): Promise<void> {
  if (out) await assertNewFile(out)
  const { study, folder } = await readStudy(location)
  const tasks = judgeTasksOf(study, variants)
  const batches = (): Generator<Uint8Array[]> => batchesOf(batchLines(tasks, model, folder.media))
  // They are made twice, so that only one is in memory at a time.
  const { length } = Array.from(batches(), () => null)
  const files = out ? filesFor(out, length) : []
  for (const file of files) await assertNewFile(file)
  let at = 0
  for (const batch of batches())
    if (out) await writeNewFile(files[at++]!, batch)
    else for (const line of batch) process.stdout.write(line)
  const wrote = `Wrote ${plural(tasks.size, 'request')} for ${model}`
  if (length === 1) warn(`${wrote}. Run them as a batch, then import its output.`)
  else if (out) warn(`${wrote} to ${listOf(files)}. Run each as a batch, then import their outputs together.`)
  else warn(`${wrote}, which is more than OpenAI takes in one batch. With --out they are split into files.`)
}
