// promptfoo's providers join a model's reasoning to its answer, each in its own way, unless `showThinking` is false.
import { z } from 'zod'
import { message, textIn, written } from '../calls/messages'
import type { Row } from '../intake'
import { bodySchema, replyTexts } from './openai-reply'
import { optionalNumber } from './shapes'

export const responseSchema = z.looseObject({
  output: z.unknown().optional(),
  error: z.string().nullish(),
  tokenUsage: z
    .looseObject({
      prompt: optionalNumber,
      completion: optionalNumber,
      completionDetails: z.looseObject({ reasoning: optionalNumber, cacheReadInputTokens: optionalNumber }).nullish(),
    })
    .nullish(),
})

type Response = z.infer<typeof responseSchema>

/** Anthropic's blocks, and those of Bedrock's Converse, may stand anywhere in the output. */
function withoutSigned(output: string): string {
  let [kept, thought] = ['', '']
  for (const paragraph of output.split(/(?=\n\n)/)) {
    const opens = /^(?:\n\n)?(?:Thinking: |<thinking>\n)/.test(paragraph)
    if (thought || opens) thought += paragraph
    else if (!/^(?:\n\n)?Redacted Thinking: \S+$/.test(paragraph)) kept += paragraph
    if (/\nSignature: (?:[A-Za-z\d+/=-]{12,}|undefined|)$/.test(paragraph)) thought = ''
  }
  return kept + thought === output ? output : (kept + thought).trim()
}

/** Where the server's reply was kept, its messages are the answer. The output also has summaries and searches. */
function ownText({ raw }: Response, output: string): string | undefined {
  const body = bodySchema.safeParse(raw).data
  const [own = ''] = replyTexts(body)
  const isJoined = body?.output?.some(({ type }) => type !== 'message') || output.startsWith('Thinking: ')
  if (isJoined && own && output.endsWith(own)) return own
  return body?.output && /^Reasoning: /m.test(output) ? own : undefined
}

/** Whether the token limit came before any answer. OpenRouter's reasoning is then the output, with no mark at all. */
function onlyReasoned({ finishReason, tokenUsage }: Response, provider: string): boolean {
  const [reasoning, all] = [tokenUsage?.completionDetails?.reasoning, tokenUsage?.completion]
  // Some servers count reasoning apart from the completion.
  const isAll = reasoning === all || (provider.startsWith('openrouter') && reasoning! > all!)
  return finishReason === 'length' && !!reasoning && isAll
}

/** Only a blank line follows "Thinking: …", and both reasoning and answer may have more of them. */
function afterThinking(output: string, mayLackAnswer: boolean): string | undefined {
  const marked = output.indexOf('</think>')
  if (marked >= 0) return output.slice(marked + '</think>'.length).trim()
  // A server that gives its reasoning under two names has it written twice.
  const first = output.slice(0, output.indexOf('\n\nThinking: ') + 2)
  if (first.length > 2 && output.startsWith(first + first)) return output.slice(2 * first.length).trim()
  const [, answer = '', ...more] = output.split(/(?<!^Thinking: \n?)\n{2,}/)
  return more.length > 0 || (answer && mayLackAnswer) ? undefined : answer.trim()
}

/** The answer alone. Nothing, where it cannot be known where the reasoning ends. */
export function answerIn(response: Response, provider: string, config: Row | undefined): string | undefined {
  // A reply with both text and calls of tools is given whole.
  const whole = message.safeParse(response.output).data
  if (whole?.role === 'assistant') return textIn(whole)
  const output = written(response.output ?? '')
  if (onlyReasoned(response, provider)) return ''
  const own = ownText(response, output)
  if (own !== undefined || config?.showThinking === false) return own ?? output
  const rest = withoutSigned(output)
  if (rest !== output) return rest
  if (output.startsWith('Reasoning: ') && provider.includes(':responses')) return undefined
  // These two write no blank line where the limit came first.
  const mayLackAnswer = response.finishReason === 'length' && /^(?:ollama|bedrock)/.test(provider)
  return output.startsWith('Thinking: ') ? afterThinking(output, mayLackAnswer) : output
}
