import { z } from 'zod'
import { ensure, sameValue } from '../domain/collections'
import type { StudyEvent } from '../domain/events'
import { Problem } from '../domain/problem'
import { FORMAT, settingsSchema, type Settings } from '../domain/settings'
import type {
  Adjudication,
  Amendment,
  Labels,
  Pair,
  Preference,
  Question,
  RawAnswer,
  Review,
  Run,
} from '../domain/study'
import { validate } from '../present/validation'
import { Faults } from './faults'
import type { Files } from './files'
import { Images } from './images'
import { jsonLines, parseObject } from './json'
import { isForeignRowFile, pairKindOf, roleOf, rowKindOf, type RowKind } from './layout'
import { PAIR_SCHEMAS, publishedPreference } from './pairs'
import { amendmentSchema, CONVERSATION_FIELDS, eventSchema, ROW_SCHEMAS } from './schemas'
import { isWrittenOut, unknownRules } from './unknown-rules'

export interface RetiredRow {
  kind: RowKind | 'preferences'
  row: Record<string, unknown>
}

/** Rows that each have the right shape. Whether they fit together is for `assemble` to say. */
export interface ParsedFolder {
  /** `stated` has only what the file says; `settings` has the defaults filled in. */
  study?: { path: string; stated: Record<string, unknown>; settings: Settings; ignored: string[] }
  questions: Question[]
  runs: Run[]
  answers: RawAnswer[]
  reviews: Review[]
  adjudications: Adjudication[]
  pairs: Pair[]
  preferences: Preference[]
  amendments: Amendment[]
  events: StudyEvent[]
  retired: RetiredRow[]
  images: Images
  /** The images that the rows name. */
  media: Files
  faults: Faults
  /** A release is not held to a limit that came after it. */
  isFrozen?: boolean
  /** It has only some questions' rows, and lists every run. What spans questions is not for it to check. */
  isPart?: boolean
}

export function refuseNewerFormat(path: string, format: unknown): void {
  if (typeof format === 'number' && format > FORMAT)
    throw new Problem(
      'invalid',
      `${path} is in format ${format}, which is newer than this program knows (${FORMAT}). Upgrade Second Read.`,
    )
}

function parseSettings(path: string, bytes: Uint8Array, folder: ParsedFolder): void {
  const { faults } = folder
  const stated = parseObject(bytes.length ? bytes : Buffer.from('{}'), path, faults)
  refuseNewerFormat(path, stated?.format)
  const settings = stated && validate(settingsSchema, stated, (fault) => faults.add(path, fault))
  if (!stated || !settings) return
  if (folder.study && !sameValue(folder.study.settings, settings)) faults.add(path, `differs from ${folder.study.path}`)
  const unknown = unknownRules(stated)
  if (!isWrittenOut(stated)) for (const rule of unknown.splice(0)) faults.add(path, rule)
  folder.study = { path, stated, settings, ignored: unknown }
}

/** A misnamed text field would otherwise turn every answer into a failed one, without a word. */
export function checkAnswersHaveText(path: string, answers: RawAnswer[], faults: Faults): void {
  const isBare = (answer: RawAnswer): boolean =>
    [answer.text, answer.shown, answer.error].every((field) => field === undefined)
  if (answers.length > 0 && answers.every(isBare))
    faults.add(path, 'no row has a "text" or an "error". The answer goes in "text".')
}

/** Rows that are added to it find their images among `files`. */
export function emptyFolder(files: Files = new Map()): ParsedFolder {
  const images = new Images(files)
  return {
    ...{ questions: [], runs: [], answers: [], reviews: [], adjudications: [], pairs: [], preferences: [] },
    ...{ amendments: [], events: [], retired: [], images, media: images.media, faults: new Faults() },
  }
}

/** Takes out of a format 1 row the fields that have a conversation's names and something else in them. */
function takeNamesakes(kind: keyof typeof CONVERSATION_FIELDS, row: Record<string, unknown>): object {
  const namesakes: Record<string, unknown> = {}
  for (const [field, schema] of Object.entries(CONVERSATION_FIELDS[kind])) {
    if (!(field in row) || schema.safeParse(row[field]).success) continue
    namesakes[field] = row[field]
    delete row[field]
  }
  return namesakes
}

const SCHEMAS = { ...ROW_SCHEMAS, ...PAIR_SCHEMAS, amendments: amendmentSchema, events: eventSchema }
const compiled = new Map<keyof typeof SCHEMAS, z.ZodType<object>>()

function areAlike(a: Labels, b: Labels): boolean {
  const [ours, theirs] = [Object.keys(a), Object.keys(b)]
  return ours.length === theirs.length && ours.every((check, at) => check === theirs[at] && a[check] === b[check])
}

export function addRow(folder: ParsedFolder, kind: keyof typeof SCHEMAS, value: unknown, place: string): void {
  if (folder.faults.isFull) return
  const report = (fault: string): void => folder.faults.add(place, fault)
  const converses = kind === 'questions' || kind === 'answers'
  const isOld = folder.study?.settings.format === 1
  const namesakes = converses && isOld ? takeNamesakes(kind, value as Record<string, unknown>) : undefined
  const schema = ensure(compiled, kind, () => z.compile<z.ZodType<object>>(SCHEMAS[kind], { strict: true }))
  const row = validate(schema, value, report) as Record<string, unknown> | undefined
  if (!row) return
  if (converses) folder.images.resolve(kind, row, place, isOld && !folder.images.hasFiles ? () => {} : report)
  Object.assign(row, namesakes)
  // An answer's reviews mostly agree, and one copy of the labels is enough.
  const before = kind === 'reviews' && folder.reviews.at(-1)?.labels
  if (before && row.labels && areAlike(before, row.labels as Labels)) row.labels = before
  folder.faults.locate(row, place)
  ;(folder[kind] as object[]).push(row)
}

export function readFolderFile(folder: ParsedFolder, path: string, bytes: Uint8Array): void {
  // To 0.1.0, a file with the name of pairs was no part of the study.
  const hasPairs = folder.study?.settings.format !== 1 || folder.study.settings.rubric.preferences
  const role = roleOf(path) ?? (hasPairs ? pairKindOf(path) : undefined)
  if (role === 'settings') return parseSettings(path, bytes, folder)
  if (!role || role === 'source' || role === 'media') return
  const answersBefore = folder.answers.length
  for (const [row, place] of jsonLines(path, bytes, folder.faults))
    if (role === 'retired') {
      const kind = rowKindOf(path)
      if (kind) folder.images.resolve(kind, row, place, () => {})
      folder.retired.push(
        kind
          ? { kind, row }
          : {
              kind: 'preferences',
              row: { ...publishedPreference(row as unknown as Preference), retired_at: row.retired_at },
            },
      )
    } else addRow(folder, role, row, place)
  checkAnswersHaveText(path, folder.answers.slice(answersBefore), folder.faults)
}

export function parseFolder(files: Files): ParsedFolder {
  const folder = emptyFolder(files)
  const paths = [...files.keys()].sort((a, b) => Number(roleOf(b) === 'settings') - Number(roleOf(a) === 'settings'))
  for (const path of paths) {
    if (isForeignRowFile(path) && !paths.some((other) => roleOf(other) === rowKindOf(path)))
      folder.faults.add(path, 'only JSON Lines is read here. Import the folder, and work on its export.')
    readFolderFile(folder, path, files.get(path)!)
  }
  folder.faults.throwIfAny()
  return folder
}
