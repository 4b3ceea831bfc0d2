import type { Variant } from '../../domain/judges/prompt'
import { assertNewFile, writeNewFile } from '../../folder/disk'
import { bytesOf } from '../../folder/files'
import { batchLines, judgeTasksOf } from '../../folder/judge-tasks'
import { plural } from '../../present/wording'
import { warn } from '../output'
import { readStudy } from '../read-study'

interface Options {
  model: string
  out?: string
  variants?: Variant[]
}

export async function writeJudgeTasks(location: string, { model, out, variants = [] }: Options): Promise<void> {
  if (out) await assertNewFile(out)
  const { study, folder } = await readStudy(location)
  const tasks = judgeTasksOf(study, variants)
  if (out) await writeNewFile(out, Array.from(batchLines(tasks, model, folder.media), bytesOf))
  else for (const line of batchLines(tasks, model, folder.media)) process.stdout.write(line)
  warn(`Wrote ${plural(tasks.size, 'request')} for ${model}. Run them as a batch, then import its output.`)
}
