import { closest } from 'fastest-levenshtein'
import { z } from 'zod'
import { settingsSchema } from '../domain/settings'

type Shape = z.core.JSONSchema.JSONSchema

const RULES = ['rubric', 'review', 'official', 'statistics', 'composite']
let shapes: Record<string, Shape> | undefined

function* unknownIn(value: unknown, shape: Shape, path: string): Generator<string> {
  if (typeof value !== 'object' || value === null) return
  for (const option of shape.anyOf ?? []) yield* unknownIn(value, option, path)
  const known = (Array.isArray(value) ? undefined : shape.properties) as Record<string, Shape> | undefined
  for (const [name, inner] of Object.entries(value))
    if (Array.isArray(value) && shape.items) yield* unknownIn(inner, shape.items as Shape, `${path}.${name}`)
    else if (known && Object.hasOwn(known, name)) yield* unknownIn(inner, known[name]!, `${path}.${name}`)
    else if (known) yield `${path}.${name}: is not a rule. The nearest is "${closest(name, Object.keys(known))}".`
}

/** A misspelt rule would leave its default in force without a word. The schema keeps one, since old studies hash it. */
export function unknownRules(stated: Record<string, unknown>): string[] {
  shapes ??= z.toJSONSchema(settingsSchema, { io: 'input', unrepresentable: 'any' }).properties as Record<string, Shape>
  return RULES.flatMap((section) => [...unknownIn(stated[section], shapes![section]!, section)])
}

/** The program writes every default out, which no person does. What it wrote may carry a rule that 0.1.0 let through. */
export const isWrittenOut = (stated: Record<string, unknown>): boolean =>
  [...RULES, 'masks', 'scope', 'guidelines'].every((field) => field in stated) &&
  ['pass_mark', 'guesses'].every((rule) => rule in Object(stated.review))
