import { z } from 'zod'
import { canonical, compareText, groupBy, unique } from '../../domain/collections'
import type { ChatTurn } from '../../domain/study'
import { askedIn } from '../calls/find-questions'
import { samplingOf, type Call } from '../calls/import-calls'
import { messagesIn, turnsIn, written } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { bodySchema, replyTexts } from './openai-batch'
import { requestsOf, spoken } from './promptfoo-tests'
import { optionalNumber, shapedRows, type ToolFile } from './shapes'

const rowsIn = (first: Row): unknown => (first.results as Row | undefined)?.results

export const isPromptfoo = (first: Row): boolean =>
  Array.isArray(rowsIn(first)) || ('promptIdx' in first && 'provider' in first)

const resultSchema = z.looseObject({
  testIdx: z.int().default(0),
  promptIdx: z.int().optional(),
  provider: z.looseObject({ id: z.string().default(''), label: z.string().nullish() }),
  prompt: z.looseObject({ raw: z.unknown().transform(written), label: z.string().default('') }),
  vars: z.record(z.string(), z.unknown()).nullish(),
  error: z.string().nullish(),
  latencyMs: optionalNumber,
  cost: optionalNumber,
  response: z
    .looseObject({
      output: z.unknown().optional(),
      error: z.string().nullish(),
      tokenUsage: z
        .looseObject({
          prompt: optionalNumber,
          completion: optionalNumber,
          completionDetails: z
            .looseObject({ reasoning: optionalNumber, cacheReadInputTokens: optionalNumber })
            .nullish(),
        })
        .nullish(),
    })
    .nullish(),
})

type Result = z.infer<typeof resultSchema> & { place: string; turns: ChatTurn[] }

const SIGNED = /(?:^|\n\n)(?:Thinking: [^]*?\nSignature: \S*|Redacted Thinking: \S+)(?=\n\n|$)/g

/** Providers put their reasoning before the answer. Only Anthropic's marks where it ends. */
function answerIn({ response }: Result, intake: Intake): string {
  const output = written(response?.output ?? '')
  if (!/^(?:Thinking|Redacted Thinking|Reasoning): /.test(output)) return output
  const [own] = replyTexts(bodySchema.safeParse(response?.raw).data)
  if (own && output.endsWith(own)) return own
  if (output.startsWith('Reasoning')) return output
  if (/^Redacted|\nSignature: /.test(output)) return output.replace(SIGNED, '').trim()
  const gaps = [...output.matchAll(/\n{2,}/g)]
  if (gaps.length > 1)
    intake.note(
      'promptfoo does not mark where "Thinking:" ends, so it was cut at a blank line, and reviewers may see some. To be sure, run it with showThinking: false',
      'answer',
    )
  const end = gaps.find(([gap]) => gap.length > 2) ?? gaps[0]
  return end ? output.slice(end.index).trim() : ''
}

/** The JSON output has a provider's settings in its configuration. JSON Lines mostly lacks them. */
function samplingIn(column: Result[], { objects }: ToolFile, nth: number): Row | undefined {
  const { id, label } = column[0]!.provider
  const declared = [(objects[0]![0].config as Row | undefined)?.providers ?? []].flat() as (Row | string)[]
  const named = declared.filter((one) =>
    typeof one === 'string' ? one === id : label ? one.label === label : one.id === id,
  )
  const config = named[nth] ? ((named[nth] as Row).config ?? {}) : column[0]!.provider.config
  return config ? (samplingOf(config) ?? {}) : undefined
}

export function promptfooCalls(file: ToolFile, intake: Intake): Call[] {
  const { path, objects, choice, isRepeat } = file
  const rows = rowsIn(objects[0]![0]) as Row[] | undefined
  const document = {
    path,
    objects: rows?.map((row, at): [Row, string] => [row, `${path}, result ${at + 1}`]) ?? objects,
  }
  const results = Array.from(shapedRows(resultSchema, [document], intake), ([result, place]): Result => {
    return { ...result, place, turns: turnsIn(messagesIn(result.prompt.raw) ?? result.prompt.raw, intake) }
  }).sort((a, b) => a.testIdx - b.testIdx)
  if (results.length === 0) intake.note(`${path} is left out: it has no results`)
  const hasVariables = results.some(({ vars }) => Object.keys(vars ?? {}).length > 0)
  const isNumbered = hasVariables && unique(results.map(({ prompt }) => prompt.label)).length > 1
  const requests = requestsOf(results, isNumbered, intake)

  const nameOf = ({ provider }: Result): string => provider.label || provider.id
  const templateOf = ({ prompt }: Result): string => (hasVariables ? prompt.label : '')
  // A prompt whose text the study has as its questions goes first, and so keeps the plain name.
  const isKnown = (result: Result): number => Number(intake.idOf(askedIn(spoken(result))) !== undefined)
  const providers = [...groupBy(results, (result) => canonical([nameOf(result), templateOf(result)])).values()]
  providers.sort(([a], [b]) => isKnown(b!) - isKnown(a!) || compareText(templateOf(a!), templateOf(b!)))
  return providers.flatMap((same, at) => {
    // Two providers with one id and no label share a name, but have a column each for every prompt.
    const columns = groupBy(same, ({ prompt }) => prompt.label)
    const nthOf = new Map<number | undefined, number>()
    for (const ofPrompt of columns.values())
      unique(ofPrompt.map(({ promptIdx }) => promptIdx))
        .sort((a, b) => a! - b!)
        .forEach((index, nth) => nthOf.set(index, nth))
    return [...groupBy(same, ({ promptIdx }) => nthOf.get(promptIdx)!)]
      .sort(([a], [b]) => a - b)
      .flatMap(([nth, column]) => {
        const setup = { sampling: samplingIn(column, file, nth), provider_number: nth > 0 ? nth + 1 : undefined }
        return column.map((result): Call => ({
          ...{
            place: result.place,
            run: `${path} ${at} ${nth}`,
            system: nameOf(result),
            isNumbered,
            choice,
            isRepeat,
            mayLackSampling: true,
          },
          ...requests.get(result)!,
          answers: [{ ...answerOf(result, intake), ...setup, prompt_template: templateOf(result) || undefined }],
        }))
      })
  })
}

function answerOf(result: Result, intake: Intake): Row {
  const { response, error, latencyMs, cost } = result
  const [text, output, usage] = [answerIn(result, intake), written(response?.output ?? ''), response?.tokenUsage]
  return {
    text,
    output_with_reasoning: text === output ? undefined : output,
    // `error` also reports a failed assertion on a real answer, which is no failure here.
    error: text ? undefined : (response?.error ?? error),
    input_tokens: usage?.prompt,
    output_tokens: usage?.completion,
    cached_tokens: usage?.completionDetails?.cacheReadInputTokens,
    reasoning_tokens: usage?.completionDetails?.reasoning,
    cost_usd: cost,
    latency_ms: latencyMs ?? undefined,
  }
}
