import { z } from 'zod'
import { compareText, groupBy } from '../../domain/collections'
import type { ChatTurn } from '../../domain/study'
import { choicesOf, samplingOf, type Call } from '../calls/import-calls'
import { formerQuestion, message, prompt, roleOf, textIn, turnsIn } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { anyId, optionalNumber, shaped, shapedRows, type ToolFile } from './shapes'

const config = z.record(z.string(), z.unknown()).nullish()

const logSchema = z.looseObject({
  eval: z.looseObject({
    task: z.string(),
    model: z.string(),
    task_id: z.string().nullish(),
    created: z.string().default(''),
    model_generate_config: config,
  }),
  plan: z.looseObject({ steps: z.array(z.looseObject({ solver: z.string() })).default([]), config }).prefault({}),
  samples: z.array(z.unknown()).nullish(),
})

const usageSchema = z.looseObject({
  input_tokens: optionalNumber,
  output_tokens: optionalNumber,
  total_tokens: optionalNumber,
  input_tokens_cache_read: optionalNumber,
  input_tokens_cache_write: optionalNumber,
  reasoning_tokens: optionalNumber,
  total_cost: optionalNumber,
})

const sampleSchema = z.looseObject({
  id: anyId,
  epoch: z.int().default(1),
  input: prompt,
  messages: z.array(message).default([]),
  choices: z.array(z.string()).nullish(),
  target: z.unknown().optional(),
  error: z.looseObject({ message: z.string() }).nullish(),
  limit: z.looseObject({ type: z.string() }).nullish(),
  model_usage: z.record(z.string(), usageSchema).default({}),
  working_time: optionalNumber,
  output: z
    .looseObject({
      completion: z.string().nullish(),
      choices: z.array(z.looseObject({ message })).default([]),
      time: optionalNumber,
      error: z.string().nullish(),
      usage: usageSchema.nullish(),
    })
    .prefault({}),
})

type Log = z.infer<typeof logSchema>
type Sample = z.infer<typeof sampleSchema>

export const isInspectLog = (first: Row): boolean =>
  typeof first.eval === 'object' && ('samples' in first || 'plan' in first || 'status' in first)

/** A log keeps long texts and images once, as attachments. Its events are not read. */
function withAttachments(given: unknown): unknown {
  const { attachments, events: _events, ...sample } = (given ?? {}) as Row & { attachments?: Row }
  const resolve = (_: string, value: unknown): unknown =>
    (typeof value === 'string' && attachments?.[/^(?:attachment|tc):\/\/(\w+)$/.exec(value)?.[1] ?? '']) || value
  return JSON.parse(JSON.stringify(sample, resolve))
}

/** Some of Inspect's providers count cached tokens apart from the input, which shows in the total. */
function tokensIn(usage: z.infer<typeof usageSchema>): number | undefined {
  if (typeof usage.input_tokens !== 'number') return undefined
  const whole = usage.input_tokens + (usage.input_tokens_cache_read ?? 0) + (usage.input_tokens_cache_write ?? 0)
  return whole + (usage.output_tokens ?? 0) <= (usage.total_tokens ?? 0) ? whole : usage.input_tokens
}

/** The output's usage is the last call's. The model's total is every call's, its own grading included. */
function usageOf({ output, model_usage, working_time }: Sample, model: string, calls: number): Row {
  const usage = calls > 1 ? (model_usage[model] ?? output.usage) : (output.usage ?? model_usage[model])
  const seconds = calls > 1 ? working_time : output.time
  return {
    input_tokens: usage && tokensIn(usage),
    output_tokens: usage?.output_tokens,
    cached_tokens: usage?.input_tokens_cache_read,
    reasoning_tokens: usage?.reasoning_tokens,
    cost_usd: usage?.total_cost,
    latency_ms: seconds ? Math.round(seconds * 1000) : undefined,
  }
}

/** These solvers write user turns themselves, to nudge or correct the model. The answer is still to the task. */
const SELF_PROMPTING = /critique|react|agent/

/** The conversation up to the last thing that the task asked, and how many replies the model wrote in all. */
function conversationOf({ input, messages }: Sample, log: Log, intake: Intake): [ChatTurn[], number, boolean] {
  const given = turnsIn(input, intake)
  const turns = messages.some(({ role }) => roleOf(role) === 'user') ? turnsIn(messages, intake) : given
  const replies = turns.flatMap(({ role }, at) => (role === 'assistant' ? at : []))
  const own = replies.slice(given.filter(({ role }) => role === 'assistant').length)
  const first = own[0] ?? turns.length
  const quotesReply = ({ role, text }: ChatTurn, at: number): boolean =>
    role === 'user' && own.some((one) => one < at && turns[one]!.text.length > 20 && text.includes(turns[one]!.text))
  const isSelfPrompted = log.plan.steps.some(({ solver }) => SELF_PROMPTING.test(solver)) || turns.some(quotesReply)
  const end = isSelfPrompted ? first : Math.max(first, turns.findLastIndex(({ role }) => role === 'user') + 1)
  if (turns.length - end > 1)
    intake.note(
      'An agent’s steps between the question and its final answer are left out, but count in its tokens',
      'answer',
    )
  return [turns.slice(0, end), own.length, end > first]
}

function callOf(sample: Sample, log: Log, intake: Intake): Omit<Call, 'place' | 'run' | 'choice' | 'isRepeat'> {
  const { output, choices, id } = sample
  const [turns, calls, hasOwnReplies] = conversationOf(sample, log, intake)
  const listed = (choices ?? []).map((option, index) => `\n${String.fromCharCode(65 + index)}) ${option}`).join('')
  const options = listed && `\n${listed}`
  if (options && turns.length > 0 && !turns.some(({ text }) => text.includes(`A) `))) turns.at(-1)!.text += options
  const [first = '', ...further] = output.choices.map((choice) => textIn(choice.message))
  const text = output.completion || first
  const error = sample.error?.message ?? output.error ?? (!text && sample.limit ? `${sample.limit.type} limit` : null)
  const sampling = samplingOf({ ...log.eval.model_generate_config, ...log.plan.config })
  return {
    system: log.eval.model,
    seed: sample.epoch,
    turns,
    hasOwnReplies,
    isCutShort: !!error && !text && calls === 0,
    ids: [id, `${log.eval.task}/${id}`],
    isNamedById: true,
    formers: [formerQuestion(sample.input) + options],
    answers: choicesOf([text, ...further], usageOf(sample, log.eval.model, calls), {
      error,
      sampling,
      target: sample.target || undefined,
    }),
  }
}

/** A retry writes a new log with the same task id. What it answered replaces the earlier log's. */
export function inspectCalls(files: ToolFile[], intake: Intake): Call[] {
  const logs = [...shapedRows(logSchema, files, intake)].sort(
    ([a, , one], [b, , other]) =>
      Date.parse(a.eval.created) - Date.parse(b.eval.created) || compareText(one.path, other.path),
  )
  const runs = groupBy(logs, ([log, place]) => (log.eval.task_id ? `${log.eval.task_id} ${log.eval.model}` : place))
  return [...runs].flatMap(([run, attempts]) => {
    const calls = new Map<string, Call>()
    for (const [log, , { path, choice, isRepeat }] of attempts) {
      if (!log.samples?.length) intake.note(`${path} is left out: the log has no samples`)
      for (const [at, given] of (log.samples ?? []).entries()) {
        const place = `${path}, sample ${at + 1}`
        const sample = shaped(sampleSchema, withAttachments(given), place, intake)
        if (!sample) continue
        const call = { ...callOf(sample, log, intake), place, run, choice, isRepeat }
        const key = `${sample.epoch} ${sample.id}`
        if (call.answers[0]!.text || !calls.get(key)?.answers[0]!.text) calls.set(key, call)
      }
    }
    for (const call of calls.values())
      if (!call.answers[0]!.text && /^CancelledError/.test(String(call.answers[0]!.error))) {
        intake.note('What was cancelled when its run stopped is a gap, and not a failed answer', 'sample')
        call.answers = []
      }
    return [...calls.values()].map((call) => ({ ...call, isRepeat: attempts.every(([, , file]) => file.isRepeat) }))
  })
}
