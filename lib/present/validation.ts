import type { z } from 'zod'
import { Problem } from '../domain/problem'

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
}

const shortly = (value: unknown): string => {
  const text = JSON.stringify(value) ?? ''
  return text.length > 40 ? `${text.slice(0, 40)}…` : text
}

const plainly: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is missing'
  if (issue.code === 'invalid_type')
    return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${shortly(issue.input)}`
  if (issue.code === 'invalid_value')
    return `must be ${issue.values.map(shortly).join(' or ')}, not ${shortly(issue.input)}`
  return undefined
}

/** Parses `value`, or reports each fault as "field: cause" and returns nothing. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, report: (fault: string) => void): T | undefined {
  const result = schema.safeParse(value, { error: plainly })
  for (const { path, message } of result.error?.issues ?? [])
    report(path.length ? `${path.join('.')}: ${message}` : message)
  return result.data
}

export function requireValid<T>(schema: z.ZodType<T>, value: unknown, message: string): T {
  const faults: string[] = []
  const parsed = validate(schema, value, (fault) => faults.push(fault))
  if (faults.length > 0) throw new Problem('invalid', message, faults.slice(0, 50))
  return parsed as T
}
