import { indexBy } from '../../domain/collections'
import { imagesIn } from '../../domain/conversation'
import { isProblem, Problem } from '../../domain/problem'
import type { Question, Review, Study } from '../../domain/study'
import { checkWhole } from '../../folder/assemble'
import type { Files } from '../../folder/files'
import { emptyFolder, parseFolder, readFolderFile, type ParsedFolder } from '../../folder/parse'
import { frozenStudy } from '../../release/verify'
import type { Written } from './write-folder'

export const unverifiable = (check: string): Problem =>
  new Problem(
    'invalid',
    `The release would fail verification (${check}), so nothing was frozen. Export the study and score it to see why.`,
  )

function reading<T>(read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw isProblem(error) ? unverifiable('study') : error
  }
}

const onePerName = <Row extends Pick<Review, 'reviewer' | 'kind'>>(rows: Row[]): Row[] => [
  ...indexBy(rows, ({ reviewer, kind }) => `${kind} ${reviewer}`).values(),
]

/** Reads a folder as it is written, as `verify` will, and keeps only what is checked across its parts. */
export class ReadBack {
  readonly outline: ParsedFolder
  private readonly images = new Set<string>()

  constructor(outline: Files) {
    this.outline = { ...reading(() => parseFolder(outline)), isFrozen: true }
  }

  retired = (files: Files): void => void reading(() => parseFolder(files))

  part({ files, format, runs, retiredSystems }: Written): Study {
    const { outline } = this
    const folder: ParsedFolder = {
      ...emptyFolder(),
      isPart: true,
      study: { ...outline.study!, settings: { ...outline.study!.settings, format } },
      runs,
      retired: Array.from(retiredSystems, (system) => ({ kind: 'runs', row: { system } })),
    }
    for (const [path, bytes] of files) readFolderFile(folder, path, bytes)
    const study = reading(() => frozenStudy(folder))
    for (const { id, cluster, panel } of study.questions) outline.questions.push({ id, cluster, panel } as Question)
    for (const row of [...study.questions, ...study.answers]) for (const path of imagesIn(row)) this.images.add(path)
    outline.reviews = onePerName([...outline.reviews, ...study.reviews])
    outline.preferences = onePerName([...outline.preferences, ...study.preferences!])
    return study
  }

  finish(written: { has: (path: string) => boolean }): void {
    checkWhole(this.outline)
    reading(() => this.outline.faults.throwIfAny())
    if (![...this.images].every((path) => written.has(path))) throw unverifiable('study')
  }
}
