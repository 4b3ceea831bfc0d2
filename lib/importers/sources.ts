import { LIMITS, mebibytes } from '../domain/limits'
import { isProblem, Problem } from '../domain/problem'
import { Faults } from '../folder/faults'
import type { Files } from '../folder/files'
import { jsonLines, parseDocument } from '../folder/json'
import { pairKindOf, roleOf } from '../folder/layout'
import type { Row } from './intake'
import type { Choice } from './tables/columns'
import { readDelimited } from './tables/delimited'
import { tableOfObjects, type Table } from './tables/table'
import { readSheets } from './tables/workbook'
import { isInspectLog } from './tools/inspect'
import { readEvalLog } from './tools/inspect-archive'
import { isJudgeOutput, isJudgeTasks } from './tools/judge-batch'
import { isHarnessResults, isHarnessSamples } from './tools/lm-eval'
import { isBatchInput, isBatchOutput } from './tools/openai-batch'
import { isPromptfoo } from './tools/promptfoo'
import type { Document } from './tools/shapes'
import { isNuggets, isRagRun, isSegments, isTopics } from './tools/trec-rag'

const TOOLS = {
  inspect: isInspectLog,
  harnessSamples: isHarnessSamples,
  harnessResults: isHarnessResults,
  promptfoo: isPromptfoo,
  judgeTasks: isJudgeTasks,
  judgeOutput: isJudgeOutput,
  batchInput: isBatchInput,
  batchOutput: isBatchOutput,
  ragRun: isRagRun,
  nuggets: isNuggets,
  segments: isSegments,
  topics: isTopics,
}

export type Tool = keyof typeof TOOLS

/** The files of one import, by how each is read. */
export interface Sources {
  /** In the study folder's own format. */
  native: string[]
  tables: (Table & { path: string })[]
  tools: (Document & { tool: Tool })[]
  unread: string[]
  empty: string[]
}

interface Sorting {
  hasQuestions: boolean
  choiceFor: (name: string) => Choice
  faults: Faults
}

const RELEASE_FILE = /(?:^|\/)(?:(?:manifest|report|superseded-report)\.json|changed-labels\.jsonl)$/
const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null && !Array.isArray(value)
const hasIds = (list: unknown): boolean =>
  list === undefined || list === null || (Array.isArray(list) && list.every((item) => isRow(item) && 'id' in item))

/** Whether a row has the study folder's own names, and needs no mapping. */
function isNative(role: string, row: Row, hasQuestions: boolean): boolean {
  if (role === 'questions') return 'id' in row && 'question' in row && hasIds(row.facts) && hasIds(row.evidence)
  if (role !== 'answers')
    return role === 'runs' ? 'system' in row : 'system' in row && 'question' in row && !('check' in row)
  const namesQuestionById = hasQuestions && 'question' in row && !/\s.*\s/.test(String(row.question))
  return 'system' in row && namesQuestionById && ['text', 'error', 'shown'].some((field) => field in row)
}

/** A list of rows, an object that holds one such list, or one object. */
function objectsIn(path: string, bytes: Uint8Array, faults: Faults): [Row, string][] {
  // JSON Lines is often saved as .json.
  if (
    !/\.json$/i.test(path) ||
    /^\W{0,4}\{.*\}\s*\n\s*\{/.test(Buffer.from(bytes.subarray(0, LIMITS.rowBytes)).toString())
  )
    return Array.from(jsonLines(path, bytes, faults), ([row, place]) => [row, place])
  const value = parseDocument(bytes, path, faults)
  const lists =
    isRow(value) && !Object.values(TOOLS).some((test) => test(value)) ? Object.values(value).filter(Array.isArray) : []
  const rows = Array.isArray(value)
    ? value
    : lists.length === 1 && lists[0]!.every(isRow) && !('question' in (value as Row))
      ? lists[0]!
      : undefined
  if (!rows) return isRow(value) ? [[value, path]] : []
  return rows.flatMap((row, at): [Row, string][] =>
    isRow(row) ? [[row, `${path}, item ${at + 1}`]] : (faults.add(`${path}, item ${at + 1}`, 'must be an object'), []),
  )
}

async function sortFile(path: string, bytes: Uint8Array, sources: Sources, sorting: Sorting): Promise<unknown> {
  const { hasQuestions, choiceFor, faults } = sorting
  const role = roleOf(path)
  const addTables = (...tables: Table[]): number =>
    tables.some(({ columns }) => columns.length > 0)
      ? sources.tables.push(...tables.map((table) => ({ ...table, path })))
      : sources.empty.push(path)
  if (bytes.length === 0 && role !== 'settings') return sources.empty.push(path)
  const named = !role && pairKindOf(path) && jsonLines(path, bytes, new Faults()).next().value?.[0]
  if (named && ('a' in named || 'b' in named) && !('winner' in named)) return sources.native.push(path)
  if (role) {
    const first = ['questions', 'answers', 'runs', 'reviews', 'adjudications'].includes(role)
      ? jsonLines(path, bytes, new Faults()).next().value?.[0]
      : undefined
    if (!first || Object.keys(first).length === 0 || isNative(role, first, hasQuestions))
      return sources.native.push(path)
  }
  if (/\.eval$/i.test(path)) return sources.tools.push({ ...(await readEvalLog(path, bytes, faults)), tool: 'inspect' })
  if (/\.xls$/i.test(path)) throw new Problem('invalid', `${path}: the old .xls format is not read. Save it as .xlsx.`)
  if (!/\.(?:csv|tsv|txt|xlsx|json|jsonl|ndjson)$/i.test(path)) return sources.unread.push(path)
  if (bytes.length > LIMITS.documentBytes && !/\.(?:jsonl|ndjson)$/i.test(path))
    throw new Problem(
      'too_large',
      `${path}: is larger than ${mebibytes(LIMITS.documentBytes)}. Split it, or save it as JSON Lines.`,
    )
  if (/\.xlsx$/i.test(path)) return addTables(...readSheets(path, bytes, choiceFor))
  if (/(?<!\.jsonl)\.(?:csv|tsv|txt)$/i.test(path)) return addTables(readDelimited(path, bytes, choiceFor(path)))
  const objects = objectsIn(path, bytes, faults)
  const tool = objects[0] && (Object.keys(TOOLS) as Tool[]).find((name) => TOOLS[name](objects[0]![0]))
  if (tool === 'topics' && role) return addTables(tableOfObjects(path, objects))
  if (tool === 'judgeTasks') return sources.unread.push(path)
  return tool ? sources.tools.push({ path, objects, tool }) : addTables(tableOfObjects(path, objects))
}

export async function sortSources(files: Files, sorting: Sorting): Promise<Sources> {
  const sources: Sources = { native: [], tables: [], tools: [], unread: [], empty: [] }
  const paths = [...files.keys()]
  const hasQuestions = sorting.hasQuestions || paths.some((path) => /(?:^|\/)questions[^/]*$/i.test(path))
  for (const [path, bytes] of files) {
    // A sheet that was converted, and left beside the result, is not imported twice.
    const isConverted =
      !roleOf(path) && paths.some((other) => roleOf(other) && other === path.replace(/\.\w+$/, '.jsonl'))
    if (RELEASE_FILE.test(path)) continue
    if (isConverted) sources.unread.push(path)
    else
      await sortFile(path, bytes, sources, { ...sorting, hasQuestions }).catch((error: unknown) => {
        if (!isProblem(error) || error.kind === 'too_large') throw error
        sorting.faults.note(error.message)
      })
  }
  return sources
}
