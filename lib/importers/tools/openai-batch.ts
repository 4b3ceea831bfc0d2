import { z } from 'zod'
import { canonical, groupBy, indexBy } from '../../domain/collections'
import { plural } from '../../present/wording'
import { samplingOf, type Call } from '../calls/import-calls'
import { formerQuestion, prompt, turnsIn, type Prompt } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { answersOf, replySchema, replyTexts, type Reply } from './openai-reply'
import { anyId, shapedRows, type ToolFile } from './shapes'

export const isBatchInput = (first: Row): boolean => 'custom_id' in first && 'body' in first
export const isBatchOutput = (first: Row): boolean =>
  'custom_id' in first && ('response' in first || 'error' in first) && typeof first.response !== 'string'

const requestSchema = z.looseObject({
  custom_id: anyId,
  body: z.looseObject({
    model: z.string().nullish(),
    // One of 64 bits tells runs apart no better than the next free seed does.
    seed: z.int().nullish().catch(undefined),
    instructions: z.string().nullish(),
    messages: prompt.nullish(),
    input: prompt.nullish(),
    prompt: z.union([z.string(), z.array(z.string()).min(1), z.looseObject({})]).nullish(),
  }),
})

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

const NO_TEXT = /embeddings|moderations|images|videos|audio|score|rerank/

/** vLLM takes any mix of requests in one file. A prompt of token ids is not text either. */
function withText(inputs: ToolFile[], outputs: ToolFile[], intake: Intake): [ToolFile[], ToolFile[]] {
  const asksNone = ({ url, body }: Row): boolean =>
    NO_TEXT.test(String(url)) || typeof [(body as Row | null)?.prompt].flat(2)[0] === 'number'
  const byId = groupBy(
    inputs.flatMap(({ objects }) => objects),
    ([row]) => row.custom_id,
  )
  const isOther = (row: Row): boolean =>
    'body' in row
      ? asksNone(row)
      : !!byId.get(row.custom_id)?.every(([request]) => asksNone(request)) ||
        Array.isArray(((row.response as Row)?.body as Row)?.data)
  const without = (file: ToolFile): ToolFile[] => {
    const objects = file.objects.filter(([row]) => !isOther(row))
    if (objects.length < file.objects.length)
      intake.note(
        `Left out of ${file.path}, with no text in request or reply: ${plural(file.objects.length - objects.length, 'line')}`,
      )
    return objects.length > 0 ? [{ ...file, objects }] : []
  }
  return [inputs.flatMap(without), outputs.flatMap(without)]
}

const UNSHOWN = ['tools', 'functions', 'response_format', 'suffix', 'documents', 'previous_response_id', 'conversation']

/** A plain completion may be asked of several prompts at once. */
function promptsIn({ body }: Request, intake: Intake): Prompt[] {
  const isStored = !!body.prompt && typeof body.prompt === 'object' && !Array.isArray(body.prompt)
  for (const field of [...UNSHOWN.filter((one) => body[one]), ...(isStored ? ['prompt'] : [])])
    intake.note(`Reviewers are not shown a request’s "${field}"`, 'request')
  const given = body.messages ?? body.input
  return given ? [given] : isStored ? [''] : ([body.prompt ?? ''].flat() as string[])
}

export function batchCalls(inputFiles: ToolFile[], outputFiles: ToolFile[], intake: Intake): Call[] {
  const [inputs, outputs] = withText(inputFiles, outputFiles, intake)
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

    // A request that failed and was sent again has one answer. One that was answered twice has two seeds.
    const replies = joined.get(request) ?? []
    const answered = replies.filter(({ reply }) => replyTexts(reply.response?.body).some(Boolean))
    const counted = answered.length > 0 ? answered : replies.slice(0, 1)
    const system = body.model ?? (replies[0]?.model || onlyModel) ?? ''
    const sampling = samplingOf(body)
    if (counted.length === 0) intake.note('A request with no line in the output is a gap', 'request')
    const choices = counted.map(({ reply }) => answersOf(reply, sampling, intake))
    return promptsIn(request, intake).flatMap((given, at, { length }) => {
      const turns = turnsIn(given, intake)
      if (body.instructions) turns.unshift({ role: 'system', text: body.instructions })
      const ids = [length > 1 ? `${custom_id}/${at + 1}` : custom_id]
      const call: Call = {
        ...{ place, system, turns, ids, formers: [formerQuestion(given)], choice: file.choice },
        ...{
          run: canonical([file.path, system, sampling]),
          seed: body.seed ?? undefined,
          answers: [],
          isRepeat: false,
        },
      }
      const withoutEcho = (row: Row): Row =>
        body.echo && typeof given === 'string' && String(row.text).startsWith(given)
          ? { ...row, text: String(row.text).slice(given.length) }
          : row
      const calls = choices.map((all, nth) => {
        // Each prompt has its choices in turn. A failure is that of them all.
        const each = all.length / length
        const answers = Number.isInteger(each) ? all.slice(at * each, (at + 1) * each) : all.filter(({ text }) => !text)
        return { ...call, answers: answers.map(withoutEcho), isRepeat: file.isRepeat && counted[nth]!.file.isRepeat }
      })
      return calls.length > 0 ? calls : [call]
    })
  })
}
