import { unique } from '../domain/collections'
import type { ImportedFile, StudyEvent } from '../domain/events'
import type { Adjudication, Preference, Review } from '../domain/study'
import { listOf } from '../present/wording'
import { roleOf } from './layout'
import { publishedPreference } from './pairs'
import type { RetiredRow } from './parse'

// What may name a person, or was meant to be left out, and so is in no export or release.

type Field =
  Exclude<keyof Review, 'swapped'> | keyof Adjudication | 'protocol' | 'amended' | 'after_consensus' | 'retired_at'

// prettier-ignore
const KNOWN: Record<Field, true> = {
  system: true, seed: true, question: true, reviewer: true, kind: true, by: true,
  labels: true, probabilities: true, variant: true, unasked: true, late: true, guess: true,
  note: true, remarks: true, reason: true,
  blind: true, after_consensus: true, copied: true, via: true, active_ms: true, protocol: true, amended: true, retired_at: true,
}

/** Of a human review or preference, or an adjudication. A judge's review keeps whatever it has. */
function unknownFields(row: object): string[] {
  if ('kind' in row && row.kind === 'model') return []
  const known = 'a' in row && 'b' in row && !('system' in row) ? publishedPreference(row as Preference) : KNOWN
  return Object.keys(row).filter((field) => !Object.hasOwn(known, field))
}

export const withKnownFields = <Row extends object>(row: Row): Row =>
  unknownFields(row).length === 0
    ? row
    : (Object.fromEntries(Object.entries(row).filter(([field]) => Object.hasOwn(KNOWN, field))) as Row)

export const holdsLabels = ({ kind }: RetiredRow): boolean => kind === 'reviews' || kind === 'adjudications'

interface LabelRows {
  reviews: object[]
  adjudications: object[]
  preferences?: object[]
  retired: RetiredRow[]
}

const labelRows = ({ reviews, adjudications, preferences = [], retired }: LabelRows): object[] => [
  ...preferences,
  ...reviews,
  ...adjudications,
  ...retired.filter(holdsLabels).map(({ row }) => row),
]

export const unknownFieldsIn = (folder: LabelRows): string[] => unique(labelRows(folder).flatMap(unknownFields)).sort()

export const describeLeftOut = (fields: string[]): string[] =>
  fields.length === 0
    ? []
    : [
        `Left out of human reviews and adjudications, since an unknown field may name people: ${listOf(
          fields.map((field) => `"${field}"`),
          20,
        )}.`,
      ]

/** Changes the rows themselves, whose places in their files are remembered. Gives the fields. */
export function dropUnknownFields(folder: LabelRows): string[] {
  const fields = unknownFieldsIn(folder)
  if (fields.length === 0) return []
  for (const row of labelRows(folder)) for (const field of unknownFields(row)) Reflect.deleteProperty(row, field)
  return fields
}

/** Version 0.1.0 did not record `whole`. Of its files, only those named as a study folder's are taken to be. */
export const isPublishable = (file: ImportedFile): file is ImportedFile & { path: string } =>
  file.path !== undefined && !file.names_people && (file.whole ?? !!roleOf(file.path))

/** Of a file that is not published, the history keeps the hash and not the name. */
export function withoutPrivateNames(event: StudyEvent): StudyEvent {
  if (event.type !== 'imported') return event
  return {
    ...event,
    files: event.files.map(({ mappings: _private, ...file }) =>
      isPublishable(file) ? file : { ...file, path: undefined },
    ),
    ...(event.files.some(({ path }) => path && roleOf(path) === 'events') && { carries_history: true }),
  }
}
