// The chat messages of OpenAI's two APIs, Anthropic, Gemini, Inspect and ShareGPT, which differ only in their names.
import { z } from 'zod'
import type { ChatTurn } from '../../domain/study'
import { sha256 } from '../../folder/files'
import type { Intake, Row } from '../intake'

const part = z.union([z.string(), z.record(z.string(), z.unknown())])
const content = z.union([z.array(part), part]).nullish()

export const message = z.looseObject({
  role: z.string().optional(),
  from: z.string().optional(),
  type: z.string().nullish(),
  content,
  parts: content,
  tool_calls: z.array(z.record(z.string(), z.unknown())).nullish(),
})
export const prompt = z.union([z.string(), z.array(message)])

export type Message = z.infer<typeof message>
export type Prompt = z.infer<typeof prompt>

const ROLES = new Map<string, ChatTurn['role']>([
  ...['user', 'human'].map((name) => [name, 'user'] as const),
  ...['system', 'developer'].map((name) => [name, 'system'] as const),
  ...['assistant', 'model', 'gpt', 'ai', 'bot', 'agent', 'chatbot'].map((name) => [name, 'assistant'] as const),
  ...['tool', 'function', 'ipython'].map((name) => [name, 'tool'] as const),
])

const knownRole = (name: string): ChatTurn['role'] | undefined => ROLES.get(name.trim().toLowerCase())
export const roleOf = (name = ''): ChatTurn['role'] => knownRole(name) ?? 'user'
export const written = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))

const isReasoning = (type: unknown): boolean => /reason|think/.test(String(type))
const firstText = (...values: unknown[]): string | undefined => values.find((value) => typeof value === 'string')

function partsOf(given: Message): Row[] {
  const output = given.type?.endsWith('_output') ? content.safeParse(given.output).data : firstText(given.output)
  const parts = [given.content ?? given.parts ?? firstText(given.value, given.text) ?? output ?? []].flat()
  return parts.map((one) => (typeof one === 'string' ? { text: one } : one))
}

function callText(call: Row): string {
  const {
    name,
    arguments: given,
    ...rest
  } = (typeof call.function === 'object' ? call.function : (call.custom ?? call)) as Row
  const input = given ?? rest.input ?? rest.action ?? rest.operation ?? rest.queries ?? rest.code
  return `[Calls ${firstText(name, call.function) ?? 'a tool'}: ${written(input)}]`
}

/** The Responses API has a call as an item of its own, beside the messages. */
export const isCall = ({ role, type }: Message): boolean => !role && !!type?.endsWith('_call')
export const callsIn = (given: Message): Row[] =>
  isCall(given) ? [given] : (given.tool_calls ?? ([given.function_call ?? []].flat() as Row[]))

function textOf(one: Row): string | undefined {
  if (isReasoning(one.type) || one.thought) return ''
  if (one.type === 'tool_use') return callText(one)
  return one.type === 'tool_result' ? written(one.content) : firstText(one.text, one.refusal)
}

/** What a message says, refusals and calls of tools included. Reasoning is no part of it. */
export function textIn(given: Message): string {
  const said = [...partsOf(given).map(textOf), firstText(given.refusal, (given.audio as Row | null)?.transcript)]
  return said.filter(Boolean).join('\n') || callsIn(given).map(callText).join('\n')
}

/** Where a part's image, sound or document is: a data URL, base64, an address or a file's id. */
function sourceOf(one: Row): string {
  const inner = one.image_url ?? one.image ?? one.source ?? one.inline_data ?? one.inlineData ?? one[String(one.type)]
  const { url, data, file_id } = (typeof inner === 'object' && inner !== null ? inner : one) as Row
  return firstText(inner, url, data, file_id) ?? written(one)
}

export const isImageFile = (text: string): boolean =>
  /\.(?:png|jpe?g|webp|gif)\W*$/i.test(text.slice(-12)) && !text.includes('://')

/** What cannot be shown leaves a line in its place, so that two requests that differ in it stay two. */
function turnOf(given: Message, intake: Intake): ChatTurn {
  const [lines, images] = [[textIn(given)], [] as string[]]
  for (const one of partsOf(given)) {
    if (textOf(one) !== undefined || one.type === 'data') continue
    const source = sourceOf(one)
    const isAddress = /^https?:/i.test(source)
    const bytes = Buffer.from(isAddress ? '' : source.replace(/^data:[^,]*,/, ''), 'base64')
    const { path } = isImageFile(source) ? intake.folder.images.find(source, '') : intake.folder.images.add(bytes)
    if (path) images.push(path)
    else {
      lines.push(`[Attachment not shown: ${isAddress ? source : sha256(source).slice(0, 8)}]`)
      intake.note(
        'Reviewers cannot be shown sound, documents, or an image that is too large or not in the file. A line marks each',
        'attachment',
      )
    }
  }
  const name = given.role ?? given.from
  if (name && !knownRole(name))
    intake.note(`The role "${name.slice(0, 40)}" is unknown, and is read as the user`, 'message')
  const role = isCall(given) ? 'assistant' : !name && given.type?.endsWith('_output') ? 'tool' : roleOf(name)
  return { role, text: lines.filter(Boolean).join('\n'), ...(images.length > 0 && { images }) }
}

export function turnsIn(given: Prompt, intake: Intake): ChatTurn[] {
  if (typeof given === 'string') return [{ role: 'user', text: given }]
  return given.flatMap((one) => {
    if (isReasoning(one.type)) return []
    if (isCall(one) || partsOf(one).length > 0 || (one.role ?? one.from)) return turnOf(one, intake)
    return intake.note('What a conversation only refers to, such as a stored item, is not shown', 'item') ?? []
  })
}

/** A list of messages, as it is or written as JSON. */
export function messagesIn(given: unknown): Message[] | undefined {
  try {
    const messages = z
      .array(message)
      .min(1)
      .parse(typeof given === 'string' ? JSON.parse(given) : given)
    return messages.every((one) => one.role ?? one.from) ? messages : undefined
  } catch {
    return undefined
  }
}

/** The question that version 0.1.0 made of a prompt. The studies that it imported still have that one. */
export function formerQuestion(given: Prompt): string {
  if (typeof given === 'string') return given
  const turns = given.filter(({ role }) => role !== 'system' && role !== 'developer')
  const said = (turn: Message): string =>
    partsOf({ content: turn.content })
      .flatMap(({ type, text }) => (text && !isReasoning(type) ? text : []))
      .join('\n')
  return turns.map((turn) => (turns.length > 1 ? `${turn.role}: ` : '') + said(turn)).join('\n\n')
}
