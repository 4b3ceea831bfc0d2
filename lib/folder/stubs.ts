// A large file's rows are first read as stubs: what sorts them into parts and is checked across parts, and where their line is.
import { z } from 'zod'
import { LARGE_FILE_BYTES } from '../domain/parts'
import { idSchema as id } from '../domain/settings'
import { jsonLines, parseObject } from './json'
import { roleOf } from './layout'
import { addRow, checkAnswersHaveText, readFolderFile, type ParsedFolder } from './parse'
import { seedSchema } from './schemas'

const compiled = (shape: z.ZodRawShape): z.ZodType<object> => z.compile(z.object(shape), { strict: true })
const STUBS = {
  questions: compiled({ id, cluster: id.optional(), panel: id.optional() }),
  // It says only whether there is a text.
  answers: compiled({ system: id, seed: seedSchema, question: id, text: z.string().transform(() => '') }),
  reviews: compiled({ question: id, reviewer: id, kind: z.enum(['human', 'model']) }),
}
type Kind = keyof typeof STUBS

const LINE = Symbol('line')
type Stub = { [LINE]?: { file: Uint8Array; start: number; end: number } }

/** A row that is in any way unusual is read in full. */
export function readAsStubs(folder: ParsedFolder, path: string, file: Uint8Array): void {
  const kind = roleOf(path) as Kind
  if (file.length < LARGE_FILE_BYTES || !Object.hasOwn(STUBS, kind)) return readFolderFile(folder, path, file)
  const answersBefore = folder.answers.length
  for (const [given, place, start, end] of jsonLines(path, file, folder.faults)) {
    const stub: Stub | undefined =
      (given.images ?? given.turns ?? given.shown_turns) ? undefined : STUBS[kind].safeParse(given).data
    if (!stub) {
      addRow(folder, kind, given, place)
      continue
    }
    stub[LINE] = { file, start, end }
    folder.faults.locate(stub, place)
    ;(folder[kind] as object[]).push(stub)
  }
  checkAnswersHaveText(path, folder.answers.slice(answersBefore), folder.faults)
}

/** The folder, or a part of one, with its stubs read in full. */
export function filledIn(folder: ParsedFolder): ParsedFolder {
  const filled: ParsedFolder = { ...folder, questions: [], answers: [], reviews: [] }
  for (const kind of Object.keys(STUBS) as Kind[])
    for (const one of folder[kind] as Stub[]) {
      const line = one[LINE]
      if (!line) (filled[kind] as object[]).push(one)
      else {
        const place = folder.faults.placeOf(one)
        addRow(filled, kind, parseObject(line.file.subarray(line.start, line.end), place, folder.faults), place)
      }
    }
  folder.faults.throwIfAny()
  return filled
}
