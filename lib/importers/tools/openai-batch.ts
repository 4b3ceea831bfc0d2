import { z } from 'zod'
import { canonical, groupBy, indexBy } from '../../domain/collections'
import { ratio } from '../../domain/numbers'
import { choicesOf, samplingOf, type Call } from '../calls/import-calls'
import { formerQuestion, message, prompt, textIn, turnsIn } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { anyId, optionalNumber, shapedRows, type ToolFile } from './shapes'

export const isBatchInput = (first: Row): boolean => 'custom_id' in first && 'body' in first
export const isBatchOutput = (first: Row): boolean =>
  'custom_id' in first && ('response' in first || 'error' in first) && typeof first.response !== 'string'

const requestSchema = z.looseObject({
  custom_id: anyId,
  body: z.looseObject({
    model: z.string().optional(),
    seed: z.int().nullish(),
    instructions: z.string().nullish(),
    messages: prompt.optional(),
    input: prompt.optional(),
    prompt: z.union([z.string(), z.tuple([z.string()]).transform(([text]) => text), z.looseObject({})]).nullish(),
  }),
})

const details = z.looseObject({ cached_tokens: optionalNumber, reasoning_tokens: optionalNumber }).nullish()

// Chat completions, plain completions and the Responses API.
export const bodySchema = z.looseObject({
  model: z.string().nullish(),
  choices: z.array(z.looseObject({ text: z.string().nullish(), message: message.nullish() })).nullish(),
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
  response: z.looseObject({ status_code: z.int().nullish(), body: bodyOrError }).nullish(),
})

type Reply = z.infer<typeof replySchema>
type Body = z.infer<typeof bodySchema> | null | undefined

/** One text for each choice. */
export function replyTexts(body: Body): string[] {
  if (body?.choices?.length) return body.choices.map((one) => (one.message && textIn(one.message)) || (one.text ?? ''))
  const said = (type: string): string =>
    (body?.output ?? []).flatMap((item) => (item.type === type ? textIn(item) : [])).join('\n')
  return [said('message') || said('function_call')]
}

/** Servers give an error as text, as an object with a message, or as one around another. */
const messageOf = (error: unknown): string | undefined =>
  typeof error === 'object' && error !== null
    ? messageOf((error as Row).message ?? (error as Row).error ?? (error as Row).reason ?? (error as Row).code)
    : ((error as string | null) ?? undefined)?.toString()

function answersOf({ response, error }: Reply, sampling: Row | undefined): Row[] {
  const body = response?.body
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

type Request = z.infer<typeof requestSchema> & { place: string; file: ToolFile }
type Replied = { reply: Reply; place: string; file: ToolFile; model: string }

/** Batches for several models reuse their ids. A reply names its model, often with a date after it. */
function requestOf({ reply, model, place }: Replied, candidates: Request[], intake: Intake): Request | undefined {
  const fitting = candidates
    .filter(({ body }) => model.startsWith(body.model ?? ''))
    .sort((a, b) => (b.body.model ?? '').length - (a.body.model ?? '').length)
  if (candidates.length === 1) return candidates[0]
  if (fitting.length === 1 || fitting[0]?.body.model !== fitting[1]?.body.model) return fitting[0]
  const cause = candidates.length ? 'several inputs have' : 'no input has'
  const advice = candidates.length ? '. Import one batch at a time.' : ''
  return intake.fault(place, `custom_id: ${cause} "${reply.custom_id}"${advice}`)
}

/** Outputs come in any order and lack the question, so they are joined to the inputs on `custom_id`. */
function join(requests: Request[], outputs: ToolFile[], intake: Intake): Map<Request, Replied[]> {
  const all = [...indexBy(shapedRows(replySchema, outputs, intake), ([reply]) => canonical(reply)).values()]
  const modelOf = ([reply]: (typeof all)[number]): string | null | undefined => reply.response?.body?.model
  const fileModels = new Map(all.filter(modelOf).map((one) => [one[2], modelOf(one)]))
  const byId = groupBy(requests, (request) => request.custom_id)
  const replies = all.map((one): Replied => {
    const [reply, place, file] = one
    return { reply, place, file, model: modelOf(one) ?? fileModels.get(file) ?? '' }
  })
  return groupBy(replies, (one) => requestOf(one, byId.get(one.reply.custom_id) ?? [], intake)!)
}

function withoutEmbeddings(files: ToolFile[], intake: Intake): ToolFile[] {
  const isOther = ([row]: [Row, string]): boolean =>
    /embeddings|moderations|images|score|rerank/.test(String(row.url)) ||
    Array.isArray(((row.response as Row)?.body as Row)?.data)
  const others = files.filter(({ objects }) => objects.every(isOther))
  for (const { path } of others) intake.note(`${path} is left out: its batch asks for no text`)
  return files.filter((file) => !others.includes(file))
}

export function batchCalls(inputFiles: ToolFile[], outputFiles: ToolFile[], intake: Intake): Call[] {
  const [inputs, outputs] = [withoutEmbeddings(inputFiles, intake), withoutEmbeddings(outputFiles, intake)]
  if (inputs.length === 0 || outputs.length === 0) {
    if (outputs[0])
      intake.fault(outputs[0].path, 'a batch’s output lacks the questions. Import its input file with it.')
    if (inputs[0]) intake.fault(inputs[0].path, 'a batch’s input has no answers. Import its output file with it.')
    return []
  }
  const distinct = indexBy(shapedRows(requestSchema, inputs, intake), ([request]) => canonical(request))
  const requests = Array.from(distinct.values(), ([request, place, file]) => ({ ...request, place, file }))
  const joined = join(requests, outputs, intake)
  const onlyModel = [...joined.values()].flat().find(({ model }) => model)?.model
  return requests.flatMap((request) => {
    const { body, custom_id, place, file } = request
    const given = body.messages ?? body.input ?? (typeof body.prompt === 'string' ? body.prompt : '')
    const turns = turnsIn(given, intake)
    if (body.instructions) turns.unshift({ role: 'system', text: body.instructions })
    if (body.tools ?? body.previous_response_id ?? (typeof body.prompt === 'object' && body.prompt))
      intake.note('Tools, stored prompts and earlier responses that a request refers to are not shown', 'request')
    // A request that failed and was sent again has one answer. One that was answered twice has two seeds.
    const replies = joined.get(request) ?? []
    const answered = replies.filter(({ reply }) => replyTexts(reply.response?.body).some(Boolean))
    const counted = answered.length > 0 ? answered : replies.slice(0, 1)
    const system = body.model ?? (replies[0]?.model || onlyModel) ?? ''
    const sampling = samplingOf(body)
    const call: Call = {
      ...{ place, system, turns, ids: [custom_id], formers: [formerQuestion(given)], choice: file.choice },
      ...{ run: canonical([file.path, system, sampling]), seed: body.seed ?? undefined, answers: [], isRepeat: false },
    }
    if (counted.length === 0) intake.note('A request with no line in the output is a gap', 'request')
    const calls = counted.map((one) => ({
      ...call,
      answers: answersOf(one.reply, sampling),
      isRepeat: file.isRepeat && one.file.isRepeat,
    }))
    return calls.length > 0 ? calls : [call]
  })
}
