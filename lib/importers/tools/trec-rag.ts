import { z } from 'zod'
import { ensure, sameValue, unique } from '../../domain/collections'
import { answerKey } from '../../domain/study'
import { plural } from '../../present/wording'
import type { Intake, Row } from '../intake'
import { anyId, shapedRows, type Document, type ToolFile } from './shapes'

export const isRagRun = (first: Row): boolean =>
  Array.isArray(first.answer ?? first.responses) &&
  ('run_id' in first || 'references' in first || 'run_id' in Object(first.metadata))
export const isNuggets = (first: Row): boolean =>
  Array.isArray(first.nuggets) && first.nuggets.some((nugget) => nugget?.importance)
export const isTopics = (first: Row): boolean =>
  Object.keys(first).length === 2 && 'id' in first && ('title' in first || 'narrative' in first)
export const isSegments = (first: Row): boolean =>
  ('docid' in first && 'segment' in first) || ('candidates' in first && 'query' in first)

// The 2024 track has these at the top of a row, and later ones under "metadata", with "narrative" for "topic".
const naming = z.looseObject({
  run_id: anyId.optional(),
  topic_id: anyId.optional(),
  narrative_id: anyId.optional(),
  qid: anyId.optional(),
  topic: z.string().optional(),
  narrative: z.string().optional(),
  query: z.string().optional(),
})
const topicSchema = z.looseObject({ id: anyId, title: z.string().optional(), narrative: z.string().optional() })
// Citations are indexes or ids, or ids with a score each.
const sentencesSchema = z.array(
  z.looseObject({
    text: z.string(),
    citations: z
      .union([z.array(z.union([z.int(), z.string()])), z.record(z.string(), z.number()).transform(Object.keys)])
      .nullish()
      .transform((cited) => cited ?? []),
  }),
)
const runSchema = naming.extend({
  metadata: naming.optional(),
  references: z.array(anyId).default([]),
  answer: sentencesSchema.optional(),
  responses: sentencesSchema.optional(),
})
const nuggetsSchema = naming.extend({
  nuggets: z.array(
    z.looseObject({
      text: z.string(),
      importance: z
        .string()
        .trim()
        .toLowerCase()
        .pipe(z.enum(['vital', 'okay', 'ok'])),
    }),
  ),
})
const segment = z.looseObject({ segment: z.string(), title: z.string().nullish(), url: z.string().nullish() })
const segmentsSchema = z.union([
  segment.extend({ docid: z.string() }).transform((one) => [one]),
  z
    .looseObject({ candidates: z.array(z.looseObject({ docid: z.string(), doc: segment })) })
    .transform(({ candidates }) => candidates.map(({ docid, doc }) => ({ docid, ...doc }))),
])

type Named = z.infer<typeof naming>

const idOf = (row: Named): string | undefined => row.topic_id ?? row.narrative_id ?? row.qid
const textOf = (row: Named): string | undefined => row.topic ?? row.narrative ?? row.query

/** The files of one import. A topic's text may be in any of them. */
export interface RagFiles {
  runs: ToolFile[]
  nuggets: ToolFile[]
  topics: Document[]
  segments: Document[]
}

export function importRag(files: RagFiles, intake: Intake): void {
  const runs = Array.from(shapedRows(runSchema, files.runs, intake), ([row, place, file]) => {
    return { row: { ...row, ...row.metadata } as typeof row, place, file }
  })
  const nuggets = [...shapedRows(nuggetsSchema, files.nuggets, intake)]
  const texts = new Map<string | undefined, string | undefined>()
  for (const [{ id, title, narrative }] of shapedRows(topicSchema, files.topics, intake))
    texts.set(id, narrative ?? title)
  for (const row of [...runs.map((run) => run.row), ...nuggets.map(([one]) => one)])
    if (!texts.get(idOf(row))) texts.set(idOf(row), textOf(row))

  const questions = new Map<string, string>()
  const questionOf = (row: Named, place: string): string | undefined => {
    const id = idOf(row)
    if (id === undefined) return intake.fault(place, 'topic_id: is missing')
    const text = textOf(row) ?? texts.get(id)
    if (!text && !intake.knows(id)) return intake.fault(place, `topic ${id} has no text. Import the topics file too.`)
    const question = text ? intake.byId(id, { question: text }, place) : id
    ensure(questions, id, () => question)
    return question
  }
  importRuns(
    runs.map((run) => ({ ...run, question: questionOf(run.row, run.place) })),
    files.segments,
    intake,
  )

  for (const [row, place, { isRepeat }] of nuggets) {
    const id = idOf(row) ?? ''
    if (id && !intake.knows(id) && (runs.length > 0 || !texts.get(id))) {
      intake.note('Nuggets are left out where neither a run nor the study has their topic', 'topic')
      continue
    }
    intake.isRepeat = isRepeat
    const question = questions.get(id) ?? questionOf(row, place)
    const facts = row.nuggets.map(({ text, importance }, at) => ({
      id: `f${at + 1}`,
      text,
      required: importance === 'vital',
    }))
    if (question !== undefined && intake.describe(question, { facts }, place).length > 0)
      intake.fault(place, `nuggets: another row gives topic ${id} other nuggets`)
  }
  intake.isRepeat = false
}

interface RunRow {
  row: z.infer<typeof runSchema>
  place: string
  file: ToolFile
  question?: string
}

function importRuns(runs: RunRow[], segments: Document[], intake: Intake): void {
  const passages = new Map(
    [...shapedRows(segmentsSchema, segments, intake)].flatMap(([some]) => some.map((one) => [one.docid, one] as const)),
  )
  const lacking = new Set<string>()
  const logged = new Map<string, object>()
  for (const { row, place, file, question } of runs) {
    const given = row.answer ?? row.responses ?? []
    const sentences = given.map(({ text, citations }) => ({
      claim: text.trim(),
      sources: unique(
        citations.map((cited) => (typeof cited === 'number' ? (row.references[cited] ?? String(cited)) : cited)),
      ),
    }))
    const cited = sentences.flatMap(({ claim, sources }) => (claim ? sources.map((source) => ({ source, claim })) : []))
    const byId = given.flatMap(({ citations }) => citations.filter((one) => typeof one === 'string'))
    const evidence = unique(row.references.length ? row.references : byId).map((id) => {
      const passage = passages.get(id)
      if (!passage) lacking.add(id)
      return {
        id,
        text: passage?.segment ?? '(The text of this passage was not among the imported files.)',
        title: passage?.title,
        url: passage?.url,
      }
    })
    const citations = cited.map((citation, at) => ({ id: `c${at + 1}`, ...citation }))
    const text = sentences
      .map(({ claim }) => claim)
      .filter(Boolean)
      .join(' ')
    if (question === undefined) continue
    const { system = row.run_id!, seed = 0 } = file.choice
    const answer = { system, seed, question, text, evidence, citations }
    // One run in two files is one run.
    const first = ensure(logged, answerKey(answer), () => answer)
    if (first === answer || !sameValue(first, answer)) intake.add('answers', answer, place)
  }
  if (lacking.size > 0)
    intake.note(
      `A TREC run names its passages only by id, and the text of ${plural(lacking.size, 'passage')} is missing. Add the segments or request file, or reviewers cannot check those citations`,
    )
}
