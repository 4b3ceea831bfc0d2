import type { z } from 'zod'
import { Problem } from '../domain/problem'
import { validate } from '../present/validation'
import { Faults } from './faults'
import { textOf, type Files } from './files'
import { jsonLines } from './json'
import { refuseNewerFormat } from './parse'

function contentOf(files: Files, path: string): Uint8Array {
  const bytes = files.get(path)
  if (!bytes) throw new Problem('invalid', `${path} is missing`)
  return bytes
}

export function readJson(files: Files, path: string): unknown {
  const bytes = contentOf(files, path)
  try {
    return JSON.parse(textOf(bytes))
  } catch {
    throw new Problem('invalid', `${path} is not valid JSON`)
  }
}

export function readValid<T>(files: Files, path: string, schema: z.ZodType<T>): T {
  const [value, faults] = [readJson(files, path), new Faults()]
  refuseNewerFormat(path, (value as { format?: unknown } | null)?.format)
  const parsed = validate(schema, value, (fault) => faults.add(path, fault))
  faults.throwIfAny()
  return parsed!
}

export function readValidLines<T>(files: Files, path: string, schema: z.ZodType<T>): T[] {
  const faults = new Faults()
  const rows = Array.from(jsonLines(path, contentOf(files, path), faults), ([row, place]) =>
    validate(schema, row, (fault) => faults.add(place, fault)),
  )
  faults.throwIfAny()
  return rows as T[]
}
