import { z } from 'zod'
import { compareText } from '../domain/collections'
import { SCORERS, type ScorerVersion } from '../domain/scorer'
import { releaseNameSchema } from '../domain/settings'
import { bytesOf, sha256, type Files } from '../folder/files'

export const MANIFEST = 'manifest.json'
export const SUMS = 'SHA256SUMS'
export const REPORT = 'report.json'
export const SUPERSEDED_REPORT = 'superseded-report.json'
export const CHANGED_LABELS = 'changed-labels.jsonl'
export const TEMPLATES_FOLDER = 'templates/'

const hash = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in hex')

const link = z.object({ release: z.string(), digest: hash })

const common = z.object({
  release: releaseNameSchema,
  study: z.string(),
  status: z.enum(['preview', 'official']),
  frozen_at: z.iso.datetime(),
  first_review_at: z.iso.datetime().nullable(),
  last_label_at: z.iso.datetime().nullable(),
  supersedes: link.extend({ reason: z.string() }).nullable(),
  files: z.array(z.object({ path: z.string(), bytes: z.int().nonnegative(), sha256: hash })),
})

const current = common.extend({
  format: z.literal(2),
  scorer: z.object({
    name: z.string(),
    version: z.literal(
      // No release of this format was scored by the first version, whose ranks are bolder.
      Object.keys(SCORERS)
        .map(Number)
        .filter((version) => version > 1) as ScorerVersion[],
      'is not one that this program has. Upgrade Second Read.',
    ),
    program: z.string(),
    generator: z.string(),
  }),
  follows: link.nullable().describe('The release that its labels are compared with, where it supersedes none'),
  note: z.string().nullable(),
})

export const manifestSchema = z.discriminatedUnion('format', [
  current,
  common.extend({
    format: z.literal(1),
    scorer: z.object({ name: z.string(), version: z.string(), generator: z.string(), wording: z.literal(1) }),
  }),
])

export type Manifest = z.infer<typeof manifestSchema>
/** The manifest before the files are known. The pages are written from it. */
export type Heading = Omit<z.infer<typeof current>, 'files'>

/** What a file manager leaves in a folder that it has shown or zipped. */
export const isClutter = (path: string): boolean =>
  /(?:^|\/)(?:(?:\.DS_Store|Thumbs\.db|desktop\.ini)$|__MACOSX\/)/i.test(path)

export type Listed = Manifest['files'][number]

export const listFiles = (files: Files): Listed[] =>
  Array.from(files, ([path, bytes]) => ({ path, bytes: bytes.length, sha256: sha256(bytes) })).sort((a, b) =>
    compareText(a.path, b.path),
  )

export function sumsFile(listed: Listed[], digest: string): Uint8Array {
  const all = [...listed, { path: MANIFEST, sha256: digest }].sort((a, b) => compareText(a.path, b.path))
  return bytesOf(all.map((file) => `${file.sha256}  ${file.path}\n`).join(''))
}
