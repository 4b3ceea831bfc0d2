import { Decompress } from 'fzstd'
import { buffer } from 'node:stream/consumers'
import yauzl from 'yauzl'
import { LIMITS, mebibytes } from '../../domain/limits'
import { isProblem, Problem } from '../../domain/problem'
import type { Faults } from '../../folder/faults'
import { parseDocument } from '../../folder/json'
import type { Row } from '../intake'
import type { Document } from './shapes'

const ZSTD = 93
const USED = /^(?:header\.json|_journal\/start\.json|samples\/.+\.json)$/

async function unpack(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Buffer> {
  if (entry.compressionMethod !== ZSTD) return buffer(await zip.openReadStreamPromise(entry))
  const parts: Uint8Array[] = []
  let size = 0
  const stream = new Decompress((part) => {
    if ((size += part.length) > entry.uncompressedSize) throw new Error('longer than it claims')
    parts.push(part)
  })
  stream.push(await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false })), true)
  return Buffer.concat(parts)
}

/** An `.eval` file is a zip, with deflate or zstd. This gives it the shape of a `.json` log. */
export async function readEvalLog(path: string, bytes: Uint8Array, faults: Faults): Promise<Document> {
  const parts = new Map<string, Row | undefined>()
  let unpacked = 0
  try {
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes))
    for await (const entry of zip.eachEntry()) {
      if (!USED.test(entry.fileName)) continue
      if (entry.uncompressedSize > LIMITS.documentBytes || (unpacked += entry.uncompressedSize) > LIMITS.folderBytes)
        throw new Problem(
          'too_large',
          `${path}: unpacks to more than ${mebibytes(LIMITS.folderBytes)}, or has a sample of more than ${mebibytes(LIMITS.documentBytes)}`,
        )
      // A sample that was run again is written again, and the later one stands.
      const { events: _events, ...part } = (parseDocument(
        await unpack(zip, entry),
        `${path}/${entry.fileName}`,
        faults,
      ) ?? {}) as Row
      parts.set(entry.fileName, part)
    }
  } catch (error) {
    throw isProblem(error) ? error : new Problem('invalid', `${path}: is not a readable Inspect log`)
  }
  const samples = [...parts]
    .filter(([name]) => name.startsWith('samples/'))
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
  return {
    path,
    objects: [
      [
        {
          eval: {},
          ...(parts.get('header.json') ?? parts.get('_journal/start.json')),
          samples: samples.map(([, sample]) => sample),
        },
        path,
      ],
    ],
  }
}
