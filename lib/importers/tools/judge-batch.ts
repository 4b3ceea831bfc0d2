import { groupBy } from '../../domain/collections'
import { readReply } from '../../domain/judges/reply'
import { VARIANTS } from '../../domain/judges/variant-names'
import { byPrompt } from '../../domain/preferences/sides'
import type { Study } from '../../domain/study'
import { isTaskId, judgeTasksOf } from '../../folder/judge-tasks'
import { plural } from '../../present/wording'
import type { Intake, Row } from '../intake'
import type { Choice } from '../tables/columns'
import { isBatchInput, isBatchOutput } from './openai-batch'
import { replySchema, replyTexts } from './openai-reply'
import { shapedRows, type Document } from './shapes'

export const isJudgeTasks = (first: Row): boolean => isBatchInput(first) && isTaskId(first.custom_id)
export const isJudgeOutput = (first: Row): boolean => isBatchOutput(first) && isTaskId(first.custom_id)

const STALE =
  'custom_id: no answer in the study has this prompt. Its text, facts or guidelines may have changed: export the study and write the tasks again.'

export function importJudgeOutput(outputs: Document[], study: Study | undefined, choice: Choice, intake: Intake): void {
  if (!study) return intake.fault(outputs[0]!.path, 'a judge’s replies need their study. Import the study first.')
  const tasks = judgeTasksOf(study, VARIANTS)
  const replies = Array.from(shapedRows(replySchema, outputs, intake), ([reply, place, { path }]) => ({
    id: reply.custom_id,
    text: replyTexts(reply.response?.body)[0] ?? '',
    model: reply.response?.body?.model,
    place,
    path,
  }))
  // A request that failed names no model, and often comes in a file of its own.
  const models = new Set(replies.flatMap(({ model }) => model ?? []))
  const named = replies.filter(({ model }) => model)
  const fileModels = new Map(named.map(({ path, model }) => [path, model]))
  const judged = replies.map((reply) => {
    const model = reply.model ?? fileModels.get(reply.path) ?? (models.size === 1 ? named[0]!.model : undefined)
    return { ...reply, model, reviewer: choice.judge ?? model }
  })

  let refusals = 0
  for (const attempts of groupBy(judged, ({ id, reviewer }) => `${id} ${reviewer}`).values()) {
    const answered = attempts.filter(({ text }) => text)
    const { id, text, model, reviewer, place } = answered[0] ?? attempts[0]!
    const task = tasks.get(id)
    if (!task) intake.fault(place, STALE)
    else if (!reviewer) intake.fault(place, 'the reply names no model. Name the judge with --judge.')
    else if (answered[1]) intake.fault(answered[1].place, `custom_id: repeats ${place}`)
    else {
      const given = readReply(text, task.checks)
      if (Object.keys(given.labels).length < task.checks.length) refusals++
      const review = { reviewer, kind: 'model', variant: task.variant, model, prompt_sha256: task.hash, ...given }
      for (const answer of task.answers) intake.add('reviews', { ...answer, ...review }, place)
      for (const pair of task.pairs)
        intake.add(
          'preferences',
          { ...pair, ...review, labels: byPrompt(given.labels), probabilities: undefined },
          place,
        )
    }
  }
  if (refusals)
    intake.note(
      `Failed, refused or malformed, in whole or part: ${plural(refusals, 'reply', 'replies')}. Those checks count as refusals. To retry failed requests, import both outputs together`,
    )
}
