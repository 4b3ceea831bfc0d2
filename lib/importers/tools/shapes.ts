import { z } from 'zod'
import { validate } from '../../present/validation'
import type { Intake, Row } from '../intake'

/** A file of JSON, as one object or as a list of them, each with its place. */
export interface Document {
  path: string
  objects: [Row, string][]
}

export const optionalNumber = z.number().nullish()
export const anyId = z.union([z.string(), z.number()]).transform(String)

const content = z
  .union([z.string(), z.array(z.looseObject({ type: z.string().optional(), text: z.string().nullish() }))])
  .nullish()
export const message = z.looseObject({ role: z.string().optional(), content })
export const prompt = z.union([z.string(), z.array(message)])

/** The text parts of a message. Reasoning, images and tool calls are no part of the answer. */
export const textIn = (parts: z.infer<typeof content>): string =>
  typeof parts === 'string'
    ? parts
    : (parts ?? []).flatMap(({ type, text }) => (text && !/reason|think/.test(type ?? '') ? text : [])).join('\n')

const isInstruction = ({ role }: z.infer<typeof message>): boolean => role === 'system' || role === 'developer'

/** System messages are left out: they differ between systems, and often name the model. */
export function questionIn(given: z.infer<typeof prompt>): string {
  if (typeof given === 'string') return given
  const turns = given.filter((turn) => !isInstruction(turn))
  return turns.map((turn) => (turns.length > 1 ? `${turn.role}: ` : '') + textIn(turn.content)).join('\n\n')
}

export const instructionsIn = (given: z.infer<typeof prompt>): string | undefined =>
  typeof given === 'string'
    ? undefined
    : given
        .filter(isInstruction)
        .map((turn) => textIn(turn.content))
        .join('\n\n') || undefined

export const shaped = <T>(schema: z.ZodType<T>, value: unknown, place: string, intake: Intake): T | undefined =>
  validate(schema, value, (fault) => intake.fault(place, fault))

export function* shapedRows<T>(
  schema: z.ZodType<T>,
  documents: Document[],
  intake: Intake,
): Generator<[row: T, place: string, path: string]> {
  for (const { path, objects } of documents)
    for (const [object, place] of objects) {
      const row = shaped(schema, object, place, intake)
      if (row) yield [row, place, path]
    }
}
