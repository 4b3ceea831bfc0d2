import { z } from 'zod'
import { unique } from '../../domain/collections'
import { plural } from '../../present/wording'
import type { Intake, Row } from '../intake'
import type { Choice } from '../tables/columns'
import { anyId, shapedRows, type Document } from './shapes'

export const isRagRun = (first: Row): boolean =>
  Array.isArray(first.answer) && ('run_id' in first || 'metadata' in first || 'references' in first)
export const isNuggets = (first: Row): boolean =>
  Array.isArray(first.nuggets) && first.nuggets.some((nugget) => nugget?.importance)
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
const runSchema = naming.extend({
  metadata: naming.optional(),
  references: z.array(z.string()).default([]),
  answer: z.array(z.looseObject({ text: z.string(), citations: z.array(z.union([z.int(), z.string()])).default([]) })),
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

function topicOf(row: z.infer<typeof naming>, place: string, intake: Intake): string | undefined {
  const id = row.topic_id ?? row.narrative_id ?? row.qid
  const text = row.topic ?? row.narrative ?? row.query
  if (id === undefined) return intake.fault(place, 'topic_id: is missing')
  if (text && !intake.knows(id)) intake.describe(id, { question: text }, place)
  return id
}

export function importNuggets(document: Document, intake: Intake): void {
  for (const [row, place] of shapedRows(nuggetsSchema, [document], intake)) {
    const id = topicOf(row, place, intake)
    const facts = row.nuggets.map(({ text, importance }, at) => ({
      id: `f${at + 1}`,
      text,
      required: importance === 'vital',
    }))
    if (id !== undefined && intake.describe(id, { facts }, place).length > 0)
      intake.fault(place, `nuggets: another row gives topic ${id} other nuggets`)
  }
}

export function importRagRuns(runs: Document[], segments: Document[], choice: Choice, intake: Intake): void {
  const passages = new Map(
    [...shapedRows(segmentsSchema, segments, intake)].flatMap(([some]) => some.map((one) => [one.docid, one] as const)),
  )
  const lacking = new Set<string>()
  for (const [row, place] of shapedRows(runSchema, runs, intake)) {
    const named = { ...row, ...row.metadata }
    const question = topicOf(named, place, intake)
    const sentences = row.answer.map(({ text, citations }) => ({
      claim: text.trim(),
      sources: unique(
        citations.map((cited) => (typeof cited === 'number' ? (row.references[cited] ?? String(cited)) : cited)),
      ),
    }))
    const cited = sentences.flatMap(({ claim, sources }) => (claim ? sources.map((source) => ({ source, claim })) : []))
    const byId = row.answer.flatMap(({ citations }) => citations.filter((one) => typeof one === 'string'))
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
    if (question !== undefined)
      intake.addLogged(
        { system: choice.system ?? named.run_id, seed: choice.seed ?? 0, question, text, evidence, citations },
        place,
      )
  }
  if (lacking.size > 0)
    intake.notes.add(
      `A TREC run names its passages only by id, and the text of ${plural(lacking.size, 'passage')} is missing. Add the segments or request file, or reviewers cannot check those citations.`,
    )
}
