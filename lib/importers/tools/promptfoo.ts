import { z } from 'zod'
import { canonical, compareText, groupBy, indexBy, unique } from '../../domain/collections'
import type { ChatTurn } from '../../domain/study'
import { plural } from '../../present/wording'
import { askedIn } from '../calls/find-questions'
import { samplingOf, type Call } from '../calls/import-calls'
import { messagesIn, turnsIn, written } from '../calls/messages'
import type { Intake, Row } from '../intake'
import { answerIn, responseSchema } from './promptfoo-output'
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
  response: responseSchema.nullish(),
})

type Result = z.infer<typeof resultSchema> & { place: string; turns: ChatTurn[] }

const UNMARKED =
  'response.output: nothing marks where the model’s reasoning ends and its answer starts, so reviewers could see reasoning. Run promptfoo again with "showThinking: false" in this provider’s config, or write </think> at that place.'

/** The JSON output has a provider's settings in its configuration. JSON Lines mostly lacks them. */
function configOf({ provider }: Result, { objects }: ToolFile, nth: number): Row | undefined {
  const { id, label } = provider
  const declared = [(objects[0]![0].config as Row | undefined)?.providers ?? []].flat() as (Row | string)[]
  const named = declared.filter((one) =>
    typeof one === 'string' ? one === id : label ? one.label === label : one.id === id,
  )
  return (named[nth] ? ((named[nth] as Row).config ?? {}) : provider.config) as Row | undefined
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
  const calls = providers.flatMap((same, at) => {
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
        const config = configOf(column[0]!, file, nth)
        const setup = { sampling: config && (samplingOf(config) ?? {}), provider_number: nth > 0 ? nth + 1 : undefined }
        const texts = column.map(({ response, provider }) => answerIn(response ?? {}, provider.id, config))
        const [first, ...more] = column.filter((_, index) => texts[index] === undefined)
        const others =
          more.length > 0 ? ` It is so for ${plural(more.length, 'more answer')} of ${nameOf(first!)}.` : ''
        if (first && !isRepeat) intake.fault(first.place, UNMARKED + others)
        return column.map((result, index): Call => ({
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
          answers:
            texts[index] === undefined
              ? []
              : [{ ...answerOf(result, texts[index]), ...setup, prompt_template: templateOf(result) || undefined }],
        }))
      })
  })
  // A conversation's earlier replies are earlier outputs, reasoning and all.
  const said = indexBy(
    calls.flatMap(({ answers }) => answers),
    (answer) => answer.output_with_reasoning,
  )
  for (const turn of calls.flatMap(({ turns }) => turns))
    if (turn.role === 'assistant' && said.has(turn.text)) turn.text = said.get(turn.text)!.text as string
  return calls
}

function answerOf({ response, error, latencyMs, cost }: Result, text: string): Row {
  const [output, usage] = [written(response?.output ?? ''), response?.tokenUsage]
  return {
    text,
    output_with_reasoning: text === output ? undefined : output,
    // `error` also reports a failed assertion on a real answer, which is no failure here.
    error: text ? undefined : (response?.error ?? (output ? 'Reasoning, and no answer' : error)),
    input_tokens: usage?.prompt,
    output_tokens: usage?.completion,
    cached_tokens: usage?.completionDetails?.cacheReadInputTokens,
    reasoning_tokens: usage?.completionDetails?.reasoning,
    cost_usd: cost,
    latency_ms: latencyMs ?? undefined,
  }
}
