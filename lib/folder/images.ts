import { imageDimensionsFromData } from 'image-dimensions'
import { ensure } from '../domain/collections'
import { bareTurns, isImagePath } from '../domain/conversation'
import { LIMITS, mebibytes } from '../domain/limits'
import { count } from '../present/wording'
import { sha256, type Files } from './files'
import { isMediaFile } from './layout'

type Named = { path: string; fault?: undefined } | { path?: undefined; fault: string }

/** An image's path in an export, from its content alone. */
export function nameImage(bytes: Uint8Array): Named {
  if (bytes.length > LIMITS.imageBytes) return { fault: `is larger than the limit of ${mebibytes(LIMITS.imageBytes)}` }
  const image = imageDimensionsFromData(bytes)
  const path = `media/${sha256(bytes)}.${image?.type}`
  if (!image || !isImagePath(path)) return { fault: 'is not a PNG, JPEG, WebP or GIF image' }
  if (image.width * image.height > LIMITS.imagePixels)
    return { fault: `has more than the limit of ${count(LIMITS.imagePixels)} pixels` }
  return { path }
}

/** The images of one folder or import. */
export class Images {
  /** Those that rows name, by their path in an export. */
  readonly media: Files = new Map()
  private readonly named = new Map<Uint8Array, Named>()

  readonly hasFiles: boolean

  constructor(private readonly files: Files) {
    this.hasFiles = [...files.keys()].some(isMediaFile)
  }

  /** Takes an image that a tool's log holds. Its `path` goes in a row's `images`. */
  add(bytes: Uint8Array): Named {
    const named = ensure(this.named, bytes, () => nameImage(bytes))
    if (named.path) this.media.set(named.path, bytes)
    return named
  }

  /** Finds a file under the `media/` that lies beside the row's own file. */
  find(written: string, place: string): Named {
    if (/^[a-z][a-z\d+.-]+:/i.test(written))
      return { fault: 'is an address, and nothing is fetched. Save the image under media/, and give its path' }
    const path = `media/${written.replaceAll('\\', '/').replace(/^(?:\.\/)?(?:media\/)?/, '')}`
    const folder = place.slice(0, place.lastIndexOf('/') + 1).replace(/retired\/$/, '')
    const bytes = [path, path.normalize('NFC'), path.normalize('NFD')]
      .map((one) => this.files.get(folder + one))
      .find(Boolean)
    // The study may have it already, which `assemble` checks.
    if (!bytes) return isImagePath(path) ? { path } : { fault: 'is not among the files under media/' }
    const named = this.add(bytes)
    return named.path && isImagePath(path) && named.path !== path
      ? { fault: 'is named by a SHA-256 that is not its own' }
      : named
  }

  /** Renames, in place, the images of a question or an answer. */
  resolve(kind: string, row: Record<string, unknown>, place: string, report: (fault: string) => void): void {
    const rename = (holder: { images?: unknown }, field: string): void => {
      if (!Array.isArray(holder.images)) return
      holder.images = holder.images.map((written: unknown, at) => {
        const { path, fault } = this.find(String(written), place)
        if (fault) report(`${field}images.${at}: ${JSON.stringify(String(written).slice(0, 100))} ${fault}`)
        return path ?? written
      })
    }
    if (kind === 'questions') rename(row, '')
    for (const field of ['turns', 'shown_turns'])
      if (bareTurns(row[field])) (row[field] as object[]).forEach((turn, at) => rename(turn, `${field}.${at}.`))
  }
}
