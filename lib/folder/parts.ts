import { questionsPerPart } from '../domain/parts'
import { runsOf } from '../domain/study'
import type { ParsedFolder } from './parse'

const BY_QUESTION = ['answers', 'reviews', 'adjudications', 'pairs', 'preferences'] as const

/** A row whose question is not there goes in the first. */
export function partsOf(folder: ParsedFolder): ParsedFolder[] {
  const size = questionsPerPart(folder.questions.length, folder.answers.length)
  const [parts, homes] = [[] as ParsedFolder[], new Map<string, ParsedFolder>()]
  const shared = { ...folder, isPart: true, runs: runsOf(folder) }
  folder.questions.forEach((question, at) => {
    if (at % size === 0)
      parts.push({ ...shared, questions: [], answers: [], reviews: [], adjudications: [], pairs: [], preferences: [] })
    parts.at(-1)!.questions.push(question)
    homes.set(question.id, parts.at(-1)!)
  })
  for (const kind of BY_QUESTION)
    for (const row of folder[kind]) ((homes.get(row.question) ?? parts[0]!)[kind] as object[]).push(row)
  return parts
}
