import { z } from 'zod'
import type { ChatTurn } from '../../domain/study'
import { dropTemplateTokens } from '../../domain/text/template-tokens'
import { turnsInTemplate } from '../calls/chat-template'
import type { Call } from '../calls/import-calls'
import { message, messagesIn, turnsIn, written } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { anyId, shapedRows, type Document, type ToolFile } from './shapes'

export const isHarnessSamples = (first: Row): boolean => 'doc_id' in first && 'resps' in first
export const isHarnessResults = (first: Row): boolean =>
  'results' in first && 'config' in first && ('n-shot' in first || 'configs' in first || 'model_name' in first)

/** The values of `arg_0`, `arg_1` and so on. */
const inOrder = <T>(numbered: Record<string, T>): T[] =>
  Object.entries(numbered)
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([, value]) => value)

const sampleSchema = z.looseObject({
  doc_id: anyId,
  doc: z.record(z.string(), z.unknown()).default({}),
  target: z.unknown().optional(),
  // Each request's prompt and options. Version 0.4.3 changed this from a list of lists.
  arguments: z.union([
    z.record(z.string(), z.record(z.string(), z.unknown())).transform((all) => inOrder(all).map(inOrder)),
    z.array(z.array(z.unknown())),
  ]),
  resps: z.array(z.array(z.unknown())).min(1),
})

interface Results {
  model_name?: string
  config?: { model_args?: unknown }
  configs?: Record<string, { description?: string }>
}

const STAMP = /\d{4}-\d\d-\d\dT[\d.-]+(?=\.json)/i
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1)

/** The samples do not name the model. The results file of the same run has the same timestamp in its name. */
function resultsOf(path: string, results: Document[]): Results {
  const stamp = STAMP.exec(path)?.[0]
  const timed = results.filter((one) => !stamp || !STAMP.test(one.path) || STAMP.exec(one.path)![0] === stamp)
  const own = timed.length > 1 ? timed.filter((one) => folderOf(one.path) === folderOf(path)) : timed
  return own.length === 1 ? own[0]!.objects[0]![0] : {}
}

/** A chat API's prompt is its messages, as they are or as JSON in a list of one. A local model's is one text. */
function turnsOf(given: unknown, intake: Intake): ChatTurn[] {
  const [only] = Array.isArray(given) && given.length === 1 && typeof given[0] === 'string' ? given : [given]
  const messages = typeof only === 'string' ? messagesIn(only) : z.array(message).safeParse(only).data
  if (messages) return turnsIn(messages, intake)
  return (
    turnsInTemplate(written(only)) ?? [{ role: 'user', text: written(only).replace(/^(?:<s>|<bos>|<\|\w+\|>)/, '') }]
  )
}

/** With a chat template, the task's description goes to the system turn. It is part of the question, as it is without one. */
function withDescription(turns: ChatTurn[], description = ''): ChatTurn[] {
  const [system, first, ...rest] = turns
  const text = description.trim()
  if (!text || !first || system!.role !== 'system' || !system!.text.includes(text)) return turns
  const instructions = system!.text.replace(text, '').trim()
  const asked = { ...first, text: `${text}\n\n${first.text}` }
  return instructions ? [{ ...system!, text: instructions }, asked, ...rest] : [asked, ...rest]
}

/** Version 0.1.0 took a templated prompt's last turn, or the document's own question. */
function formersOf(given: string, doc: Row): string[] {
  const own = ['question', 'problem', 'prompt', 'query', 'input', 'instruction']
    .map((field) => doc[field])
    .filter((text): text is string => typeof text === 'string' && given.includes(text.trim()))
  const turns = given.split(
    /(?=<\|im_start\|>|<\|start_header_id\|>|<start_of_turn>|<\|(?:user|assistant)\|>|\[\/?INST\])/,
  )
  return [
    given,
    ...own,
    ...turns
      .map((turn) => dropTemplateTokens(turn))
      .filter(Boolean)
      .slice(-1),
  ]
}

/** A likelihood is a number, with or without a flag, and its request has a continuation or nothing in place of options. */
const isGenerated = (responses: unknown[], [, options]: unknown[] = []): responses is string[] =>
  typeof options !== 'string' &&
  responses.every((text) => typeof text === 'string' && (!!options || !/^-?\d+\.\d+(?:e-?\d+)?$/.test(text)))

export function harnessCalls(file: ToolFile, results: Document[], intake: Intake): Call[] {
  const { path, choice, isRepeat } = file
  const { model_name, config, configs } = resultsOf(path, results)
  const model =
    model_name || /(?:pretrained|model)["=:\s]+([^,"}]+)/.exec(JSON.stringify(config?.model_args) ?? '')?.[1]
  const task = /samples_(.+?)(?:_\d{4}-\d\d-\d\dT.*)?\.jsonl?$/i.exec(path.slice(folderOf(path).length))?.[1] ?? 'doc'
  // A document comes once for each filter, with the same raw responses.
  const calls = new Map<string, Call>()
  for (const [{ doc_id, doc, target, resps, arguments: requests }, place] of shapedRows(sampleSchema, [file], intake)) {
    if (calls.has(doc_id)) continue
    const generated = resps.flatMap((responses, at) => (isGenerated(responses, requests[at]) ? at : []))
    const [at] = generated
    if (at === undefined) {
      intake.note(`${path} is left out: its task is scored by likelihood, so there is no generated text to review`)
      continue
    }
    const [given, , media] = requests[at] ?? []
    if (generated.length > 1) intake.note('Of several requests for one document, only the first is read', 'document')
    if (media) intake.note('The harness does not log images or sound, so reviewers will not see them', 'document')
    calls.set(doc_id, {
      ...{ place, run: path, system: model ?? '', choice, isRepeat, ids: [`${task}/${doc_id}`], isNamedById: true },
      turns: withDescription(turnsOf(given, intake), configs?.[task]?.description),
      formers: formersOf(String(given), doc),
      answers: resps[at]!.map((text) => ({ text, target })),
    })
  }
  if (calls.size === 0 || model || choice.system) return [...calls.values()]
  intake.fault(path, 'the model’s name is only in this run’s results_….json. Import that with it, or name the system.')
  return []
}
