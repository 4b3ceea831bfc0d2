import { z } from 'zod'
import { validate } from '../../present/validation'
import type { Intake, Row } from '../intake'
import type { Choice } from '../tables/columns'

/** A file of JSON, as one object or as a list of them, each with its place. */
export interface Document {
  path: string
  objects: [Row, string][]
}

/** A tool's file, with what the person and the study say of it. */
export interface ToolFile extends Document {
  choice: Choice
  /** Whether version 0.1.0 imported it into the study. */
  isRepeat: boolean
}

export const optionalNumber = z.number().nullish()
export const anyId = z.union([z.string(), z.number()]).transform(String)

export const shaped = <T>(schema: z.ZodType<T>, value: unknown, place: string, intake: Intake): T | undefined =>
  validate(schema, value, (fault) => intake.fault(place, fault))

export function* shapedRows<T, D extends Document>(
  schema: z.ZodType<T>,
  documents: D[],
  intake: Intake,
): Generator<[row: T, place: string, document: D]> {
  for (const document of documents)
    for (const [object, place] of document.objects) {
      const row = shaped(schema, object, place, intake)
      if (row) yield [row, place, document]
    }
}
