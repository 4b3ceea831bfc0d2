import { isInteger, isLosslessNumber, isSafeNumber, parse } from 'lossless-json'
import { LIMITS, mebibytes } from '../domain/limits'
import type { Faults } from './faults'
import { bytesOf } from './files'

const ID_FIELDS = ['id', 'question', 'system', 'source', 'reviewer', 'cluster', 'panel', 'guess', 'question_id', 'qid']
/** `JSON.parse` would round a long number and turn the id 1.10 into 1.1. It is ten times faster where neither occurs. */
const NEEDS_EXACT_DIGITS = new RegExp(String.raw`"(?:${ID_FIELDS.join('|')})"\s*:\s*-?\d+[.eE]|[:,[]\s*-?\d{16}`)

function withExactDigits(key: string, value: unknown): unknown {
  if (!isLosslessNumber(value)) return value
  const digits = value.toString()
  return ID_FIELDS.includes(key) || (isInteger(digits) && !isSafeNumber(digits)) ? digits : Number(digits)
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (depth >= LIMITS.nesting) return true
  if (Array.isArray(value)) return value.some((inner) => isTooDeep(inner, depth + 1))
  for (const key in value) if (isTooDeep(value[key as keyof object], depth + 1)) return true
  return false
}

const decoder = new TextDecoder('utf-8', { fatal: true })
const NOT_UTF8 = 'is not UTF-8 text. Save the file as UTF-8.'

/** Parses JSON, keeping the digits of ids and of numbers too long for a double. */
export function parseExact(text: string): unknown {
  const value: unknown = JSON.parse(text)
  if (isTooDeep(value)) throw new RangeError(`is nested more than ${LIMITS.nesting} levels deep`)
  return NEEDS_EXACT_DIGITS.test(text) ? parse(text, withExactDigits) : value
}

/** Gives nothing for blank text and for a fault. */
export function parseDocument(
  bytes: Uint8Array,
  place: string,
  faults: Faults,
  limit: number = LIMITS.documentBytes,
): unknown {
  const fail = (fault: string): undefined => void faults.add(place, fault)
  if (bytes.length > limit) return fail(`is longer than the limit of ${mebibytes(limit)}`)
  let text = ''
  try {
    text = decoder.decode(bytes).trim()
    return text === '' ? undefined : parseExact(text)
  } catch (error) {
    const { message } = error as Error
    if (text === '' || text.includes('\0')) return fail(NOT_UTF8)
    if (error instanceof RangeError) return fail(message)
    // Python writes these for missing measurements, and they are not JSON.
    const withNulls = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|-?\b(?:NaN|Infinity)\b/g, (token) =>
      token.startsWith('"') ? token : 'null',
    )
    if (withNulls !== text) return parseDocument(bytesOf(withNulls), place, faults, Infinity)
    const position = /position (\d+)/.exec(message)?.[1]
    const line = position && text.includes('\n') ? ` on line ${text.slice(0, Number(position)).split('\n').length}` : ''
    return fail(`is not valid JSON${line} (${message})`)
  }
}

export function parseObject(bytes: Uint8Array, place: string, faults: Faults): Record<string, unknown> | undefined {
  const value = parseDocument(bytes, place, faults, LIMITS.rowBytes)
  if (value === undefined || (typeof value === 'object' && value !== null && !Array.isArray(value)))
    return value as Record<string, unknown> | undefined
  return void faults.add(place, 'must be one JSON object, in { }')
}

/** Yields each object of a JSON Lines file with its place, as "file:line", and where its bytes start and end. */
export function* jsonLines(
  path: string,
  bytes: Uint8Array,
  faults: Faults,
): Generator<[row: Record<string, unknown>, place: string, start: number, end: number]> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  for (let start = 0, line = 1, isFirst = true; start < buffer.length && !faults.isFull; line++) {
    const found = buffer.indexOf('\n', start)
    const end = found < 0 ? buffer.length : found
    const content = buffer.subarray(start, end)
    if (isFirst && /^\s*(?:\[|\{\s*$)/.test(content.subarray(0, 100).toString()))
      return faults.add(`${path}:${line}`, 'JSON Lines has one whole object on each line, with no list around them')
    if (isFirst && content.includes(0)) return faults.add(path, NOT_UTF8)
    const place = `${path}:${line}`
    const row = parseObject(content, place, faults)
    if (row) {
      isFirst = false
      yield [row, place, start, end]
    }
    start = end + 1
  }
}

const PART_CHARACTERS = 2 ** 16

export function jsonLinesFile(rows: Iterable<object>, written = (row: object): object => row): Uint8Array {
  const parts: Uint8Array[] = []
  let lines = ''
  for (const row of rows) {
    lines += `${JSON.stringify(written(row))}\n`
    if (lines.length < PART_CHARACTERS) continue
    parts.push(bytesOf(lines))
    lines = ''
  }
  return Buffer.concat([...parts, bytesOf(lines)])
}
