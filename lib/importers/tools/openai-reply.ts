// One line of a batch's output, as OpenAI and vLLM write it.
import { z } from 'zod'
import { ratio } from '../../domain/numbers'
import { choicesOf } from '../calls/import-calls'
import { callsIn, isCall, message, textIn, type Message } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { anyId, optionalNumber } from './shapes'

const details = z.looseObject({ cached_tokens: optionalNumber, reasoning_tokens: optionalNumber }).nullish()

// Chat completions, plain completions and the Responses API.
export const bodySchema = z.looseObject({
  model: z.string().nullish(),
  choices: z
    .array(z.looseObject({ index: z.int().nullish(), text: z.string().nullish(), message: message.nullish() }))
    .nullish(),
  output: z.array(message).nullish(),
  usage: z
    .looseObject({
      prompt_tokens: optionalNumber,
      completion_tokens: optionalNumber,
      input_tokens: optionalNumber,
      output_tokens: optionalNumber,
      prompt_time: optionalNumber,
      completion_time: optionalNumber,
      prompt_tokens_details: details,
      input_tokens_details: details,
      completion_tokens_details: details,
      output_tokens_details: details,
    })
    .nullish(),
})

const bodyOrError = z.preprocess((body) => (typeof body === 'string' ? { error: body } : body), bodySchema.nullish())

export const replySchema = z.looseObject({
  custom_id: anyId,
  response: z.preprocess(
    // vLLM's first versions wrote the body in place of the response.
    (response) => ((response as Row | null)?.choices ? { body: response } : response),
    z.looseObject({ status_code: z.int().nullish(), body: bodyOrError }).nullish(),
  ),
})

export type Reply = z.infer<typeof replySchema>
type Body = z.infer<typeof bodySchema> | null | undefined

/** Of the Responses API's items, the final message is the answer. Without one it is any message, or else the calls. */
function answerAmong(items: Message[]): Message[] {
  const messages = items.filter(({ type }) => type === 'message')
  const final = messages.filter(({ phase }) => phase !== 'commentary')
  return [final, messages, items.filter(isCall)].find((some) => some.some(textIn)) ?? []
}

/** One text for each choice. */
export function replyTexts(body: Body): string[] {
  if (!body?.choices?.length)
    return [
      answerAmong(body?.output ?? [])
        .map(textIn)
        .join('\n'),
    ]
  return body.choices
    .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
    .map((one) => (one.message && textIn(one.message)) || (one.text ?? ''))
}

function hasMore(body: Body): boolean {
  const items = body?.output ?? []
  const messages = [...(body?.choices ?? []).flatMap((one) => (one.message ? [one.message] : [])), ...items]
  const isAnnotated = (part: unknown): boolean => !!((part as Row | null)?.annotations as unknown[] | null)?.length
  return (
    answerAmong(items).length < items.length ||
    messages.some(
      (one) =>
        one.reasoning ||
        one.reasoning_content ||
        (one.content && callsIn(one).length > 0) ||
        [one, one.content].flat().some(isAnnotated),
    )
  )
}

/** Servers give an error as text, as an object with a message, or as one around another. */
const messageOf = (error: unknown): string | undefined =>
  typeof error === 'object' && error !== null
    ? messageOf((error as Row).message ?? (error as Row).error ?? (error as Row).reason ?? (error as Row).code)
    : ((error as string | null) ?? undefined)?.toString()

export function answersOf({ response, error }: Reply, sampling: Row | undefined, intake: Intake): Row[] {
  const body = response?.body
  if (hasMore(body)) intake.note('Reasoning, steps with tools and annotations beside an answer are left out', 'request')
  const usage = body?.usage
  const input = usage?.prompt_tokens ?? usage?.input_tokens
  const output = usage?.completion_tokens ?? usage?.output_tokens
  const rate = (count: number | null | undefined, seconds: number | null | undefined): number | null =>
    count ? ratio(count, seconds ?? 0) : null
  const failure =
    messageOf(error ?? body?.error ?? body?.incomplete_details ?? body?.message) ??
    `No text (${body?.choices?.[0]?.finish_reason ?? `status ${response?.status_code}`})`
  const measures = {
    input_tokens: input,
    output_tokens: output,
    cached_tokens: (usage?.prompt_tokens_details ?? usage?.input_tokens_details)?.cached_tokens,
    reasoning_tokens: (usage?.completion_tokens_details ?? usage?.output_tokens_details)?.reasoning_tokens,
    prefill_tok_s: rate(input, usage?.prompt_time),
    decode_tok_s: rate(output, usage?.completion_time),
  }
  return choicesOf(replyTexts(body), measures, { sampling }).map((row) => (row.text ? row : { ...row, error: failure }))
}
