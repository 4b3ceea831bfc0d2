import { z } from 'zod'
import { ensure, sameValue, unique } from '../../domain/collections'
import { answerKey } from '../../domain/study'
import { plural } from '../../present/wording'
import type { Intake, Row } from '../intake'
import { anyId, optionalNumber, shapedRows, type Document, type ToolFile } from './shapes'

export const isRagRun = (first: Row): boolean =>
  Array.isArray(first.answer ?? first.responses) &&
  ('run_id' in first || 'references' in first || 'run_id' in Object(first.metadata))
export const isNuggets = (first: Row): boolean =>
  Array.isArray(first.nuggets) &&
  (first.nuggets.some((nugget) => nugget?.importance) || ('qid' in first && first.nuggets.length === 0))
export const isTopics = (first: Row): boolean =>
  Object.keys(first).length === 2 && 'id' in first && ('title' in first || 'narrative' in first)
export const isSegments = (first: Row): boolean =>
  ('docid' in first && ['segment', 'body', 'doc'].some((field) => field in first)) ||
  ('candidates' in first && 'query' in first)

// The 2024 track has these at the top of a row, and later ones under "metadata", with "narrative" for "topic".
// A team may add fields of its own there, of any name and shape.
const [someId, someText] = [anyId.optional().catch(undefined), z.string().optional().catch(undefined)]
const naming = z.object({
  ...{ run_id: someId, topic_id: someId, narrative_id: someId, qid: someId },
  ...{ topic: someText, narrative: someText, query: someText },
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
  references: z
    .array(anyId)
    .nullish()
    .transform((ids) => ids ?? []),
  trace: z
    .object({ input_token_count: optionalNumber, output_token_count: optionalNumber })
    .optional()
    .catch(undefined),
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
        .pipe(z.enum(['vital', 'okay', 'ok']))
        .default('vital'),
    }),
  ),
})
// Each collection has its own name for a passage's text.
const passage = z.preprocess(
  (doc) => {
    const { segment, text, contents, body, title, url } = (typeof doc === 'string' ? { text: doc } : (doc ?? {})) as Row
    return { text: segment ?? text ?? contents ?? body, title, url }
  },
  z.object({ text: z.string().nullish(), title: z.string().nullish(), url: z.string().nullish() }),
)
const candidate = z.preprocess((row) => ({ doc: row, ...(row as Row) }), z.object({ docid: anyId, doc: passage }))
const segmentsSchema = z.preprocess(
  (row) => ('candidates' in (row as Row) ? row : { candidates: [row] }),
  z.object({
    query: z.object({ id: someId, qid: someId, text: someText }).optional().catch(undefined),
    candidates: z.array(candidate),
  }),
)

type Named = z.infer<typeof naming>

const idOf = (row: Named): string | undefined => row.narrative_id ?? row.topic_id ?? row.qid
const textOf = (row: Named): string | undefined => row.narrative ?? row.topic ?? row.query

/** The files of one import. A topic's text may be in any of them. */
interface RagFiles {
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
  const requests = Array.from(shapedRows(segmentsSchema, files.segments, intake), ([row]) => row)
  const texts = new Map(requests.map(({ query }) => [query?.qid ?? query?.id, query?.text]))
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
    new Map(requests.flatMap(({ candidates }) => candidates.map(({ docid, doc }) => [docid, doc] as const))),
    intake,
  )

  for (const [row, place, { isRepeat }] of nuggets) {
    if (row.nuggets.some(({ assignment }) => assignment))
      intake.note('Nuggets are read without their assignments to a run’s answer', 'row')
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

function importRuns(runs: RunRow[], passages: Map<string, z.infer<typeof passage>>, intake: Intake): void {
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
      const { text, title, url } = passages.get(id) ?? {}
      if (!text) lacking.add(id)
      return { id, text: text || '(The text of this passage was not among the imported files.)', title, url }
    })
    const citations = cited.map((citation, at) => ({ id: `c${at + 1}`, ...citation }))
    const text = sentences
      .map(({ claim }) => claim)
      .filter(Boolean)
      .join(' ')
    if (question === undefined) continue
    const { system = row.run_id!, seed = 0 } = file.choice
    const tokens = { input_tokens: row.trace?.input_token_count, output_tokens: row.trace?.output_token_count }
    const answer = { system, seed, question, text, evidence, citations, ...tokens }
    // One run in two files is one run.
    const first = ensure(logged, answerKey(answer), () => answer)
    if (first === answer || !sameValue(first, answer)) intake.addAnswer(answer, place, file.isRepeat)
  }
  if (lacking.size > 0)
    intake.note(
      `A TREC run names its passages only by id, and the text of ${plural(lacking.size, 'passage')} is missing. Add the segments or request file, or reviewers cannot check those citations`,
    )
}
