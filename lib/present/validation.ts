import type { z } from 'zod'
import { unique } from '../domain/collections'
import { Problem } from '../domain/problem'
import { settingsFaultOf } from './settings-faults'
import { count, listOf, plural } from './wording'

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
  tuple: 'a list',
  file: 'a file',
  null: 'null',
}

const FORMATS: Record<string, string> = {
  datetime: 'a date and time, such as 2027-01-31T09:30:00Z',
  uuid: 'an id that this app gave',
  guid: 'an id that this app gave',
  url: 'a web address',
  email: 'an email address',
}

const shortly = (value: unknown): string => {
  const text = JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? Number(part) : part)) ?? ''
  return text.length > 40 ? `${text.slice(0, 40)}…` : text
}

type Issue = z.core.$ZodRawIssue

const UNITS: Record<string, string> = { string: 'character', array: 'item', set: 'item', file: 'byte' }

function outOfRange(issue: Extract<Issue, { code: 'too_big' | 'too_small' }>): string {
  const isBig = issue.code === 'too_big'
  const [bound, unit] = [Number(isBig ? issue.maximum : issue.minimum), UNITS[issue.origin]]
  const limit = issue.exact ? 'exactly' : isBig ? 'at most' : 'at least'
  if (unit)
    return bound === 1 && limit === 'at least' ? 'must not be empty' : `must have ${limit} ${plural(bound, unit)}`
  return `must be ${issue.inclusive === false ? (isBig ? 'below' : 'above') : limit} ${count(bound)}, not ${shortly(issue.input)}`
}

/** What a value would have had to be, where it is not even the right kind of thing. */
function wantedBy(issue: Issue | z.core.$ZodIssue): string[] {
  if (issue.path?.length) return []
  if (issue.code === 'invalid_type') return [TYPE_NAMES[issue.expected] ?? 'another kind of value']
  return issue.code === 'invalid_value' ? issue.values.map(shortly) : []
}

const faultOf = ({ path, message }: z.core.$ZodIssue): string =>
  path.length ? `${path.join('.')}: ${message}` : message

/** Has words for every kind of issue, so that zod's own never reach a person. */
function plainly(issue: Issue): string {
  const mustBe = (wanted: string[]): string => `must be ${unique(wanted).join(' or ')}, not ${shortly(issue.input)}`
  if (issue.input === undefined) return 'is missing'
  switch (issue.code) {
    case 'invalid_type':
    case 'invalid_value':
      return mustBe(wantedBy({ ...issue, path: [] }))
    case 'too_big':
    case 'too_small':
      return outOfRange(issue)
    case 'invalid_format':
      return FORMATS[issue.format] ? mustBe([FORMATS[issue.format]!]) : `cannot be ${shortly(issue.input)}`
    case 'not_multiple_of':
      return mustBe([`a multiple of ${issue.divisor}`])
    case 'unrecognized_keys':
      return `has no field called ${listOf(issue.keys.map(shortly))}`
    case 'invalid_key':
    case 'invalid_element':
      return `${issue.code === 'invalid_key' ? 'its name ' : ''}${faultOf(issue.issues[0]!)}`
    case 'invalid_union': {
      const firsts = issue.errors.map((errors) => errors[0]!)
      const nearest = firsts.find((first) => wantedBy(first).length === 0)
      if (nearest) return faultOf(nearest)
      return firsts.length ? mustBe(firsts.flatMap(wantedBy)) : 'is not one of the known kinds'
    }
    default:
      return `cannot be ${shortly(issue.input)}`
  }
}

/** Parses `value`, or reports each fault as "field: cause" and returns nothing. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, report: (fault: string) => void): T | undefined {
  const result = schema.safeParse(value, { error: (issue) => settingsFaultOf(issue) ?? plainly(issue) })
  for (const issue of result.error?.issues ?? []) report(faultOf(issue))
  return result.data
}

export function requireValid<T>(schema: z.ZodType<T>, value: unknown, message: string): T {
  const faults: string[] = []
  const parsed = validate(schema, value, (fault) => faults.push(fault))
  if (faults.length > 0) throw new Problem('invalid', message, faults.slice(0, 50))
  return parsed as T
}
