import { ensure, indexBy } from '../domain/collections'
import type { Variant } from '../domain/judges/variant-names'
import { answersIn, pairsIn, turned } from '../domain/preferences/sides'
import { answerKey, nameOf, type AnswerName, type Pair, type Study } from '../domain/study'
import { bytesOf, sha256, type Files } from './files'
import { pairPromptOf, promptOf, type Prompt } from './judge-prompt'

interface JudgeTask extends Prompt {
  hash: string
  variant: Variant
  /** Twins share a task. */
  answers: AnswerName[]
  /** With `a` the one that comes first. */
  pairs: Pair[]
}

export const isTaskId = (id: unknown): boolean => /^judge-[\da-f]{40}$/.test(String(id))

/** By id. An id comes from the prompt's hash, so it names no system, and a reply fits only the text that was judged. */
export function judgeTasksOf(study: Study, variants: readonly Variant[]): Map<string, JudgeTask> {
  const questions = indexBy(study.questions, ({ id }) => id)
  const tasks = new Map<string, JudgeTask>()
  function taskFor(prompt: Prompt | null, variant: Variant): JudgeTask | undefined {
    if (!prompt) return undefined
    const hash = sha256(JSON.stringify([prompt.messages, prompt.schema, ...prompt.images]))
    const id = `judge-${sha256(hash + (variant ?? '')).slice(0, 40)}`
    return ensure(tasks, id, () => ({ ...prompt, hash, variant, answers: [], pairs: [] }))
  }
  for (const answer of study.answers)
    for (const variant of new Set([undefined, ...variants]))
      taskFor(promptOf(study.settings, questions.get(answer.question)!, answer, variant), variant)?.answers.push(
        nameOf(answer),
      )

  const answers = indexBy(study.answers, answerKey)
  for (const pair of pairsIn(study)) {
    const [a, b] = answersIn(pair).map((name) => answers.get(answerKey(name)))
    if (!a || !b) continue
    // The order that counts comes from the texts' hashes, so that a judge's lean to one side favours no system.
    const isTurned = sha256(`${a.shown}\t${b.shown}`) > sha256(`${b.shown}\t${a.shown}`)
    for (const variant of [undefined, 'reordered'] as const) {
      const swapped = isTurned !== !!variant
      const prompt = pairPromptOf(study.settings, questions.get(pair.question)!, swapped ? b : a, swapped ? a : b)
      taskFor(prompt, variant)?.pairs.push(turned(pair, swapped))
    }
  }
  return tasks
}

function withImages({ messages, images }: Prompt, media?: Files): object[] {
  const parts = images.map((path) => {
    const url = `data:image/${path.split('.')[1]};base64,${Buffer.from(media!.get(path)!).toString('base64')}`
    return { type: 'image_url', image_url: { url } }
  })
  return messages.map(({ role, content }) => ({
    role,
    content: role === 'user' && parts.length > 0 ? [{ type: 'text', text: content }, ...parts] : content,
  }))
}

/** Lines of an OpenAI batch file, in the order of their ids, which says nothing of the systems. */
export function* batchLines(tasks: Map<string, JudgeTask>, model: string, media?: Files): Generator<string> {
  for (const id of [...tasks.keys()].sort()) {
    const { schema, strict } = tasks.get(id)!
    const messages = withImages(tasks.get(id)!, media)
    const response_format = { type: 'json_schema', json_schema: { name: 'labels', strict, schema } }
    const body = { model, messages, response_format }
    yield `${JSON.stringify({ custom_id: id, method: 'POST', url: '/v1/chat/completions', body })}\n`
  }
}

/** The most that OpenAI takes in one batch. */
const MOST = { requests: 50_000, bytes: 200e6 }

/** There is always at least one. */
export function* batchesOf(lines: Iterable<string>): Generator<Uint8Array[]> {
  let batch: Uint8Array[] = []
  let size = 0
  for (const line of lines) {
    const bytes = bytesOf(line)
    if (batch.length === MOST.requests || (size > 0 && size + bytes.length > MOST.bytes)) {
      yield batch
      ;[batch, size] = [[], 0]
    }
    batch.push(bytes)
    size += bytes.length
  }
  yield batch
}
