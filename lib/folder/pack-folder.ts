import { ensure } from '../domain/collections'
import { imagesIn } from '../domain/conversation'
import { withCitations, type Settings } from '../domain/settings'
import type { Run, Study } from '../domain/study'
import { formatOf, type Format } from '../domain/study-format'
import { Faults } from './faults'
import type { Files } from './files'
import { jsonLines, jsonLinesFile } from './json'
import { withoutNamesakes } from './namesakes'
import { pack, Packer, packFiles, unpack, type PackedFiles } from './packed'
import type { RetiredRow } from './parse'
import { outlineFiles, retiredFiles, rowFiles, type Chronicle, type Outline } from './write'

/** Writes a study folder a part at a time, and holds it only compressed. */
export class FolderPacker {
  /** Those that the rows name. The caller adds them. */
  readonly images = new Set<string>()
  private readonly packers = new Map(['questions.jsonl', 'answers.jsonl'].map((path) => [path, new Packer()]))
  private readonly questions: Outline['questions'] = []
  /** The kinds of row that went out in format 1 with something that format 2 cannot hold. */
  private readonly unfit = new Set<'questions' | 'answers'>()
  private format: Format
  private cites = false

  constructor(private readonly settings: Settings) {
    this.format = formatOf({ settings, questions: [], runs: [], answers: [], reviews: [], adjudications: [] })
  }

  private async append(files: Files, rows: object[]): Promise<void> {
    for (const row of rows) for (const path of imagesIn(row)) this.images.add(path)
    await Promise.all(Array.from(files, ([path, bytes]) => ensure(this.packers, path, () => new Packer()).write(bytes)))
  }

  /** This and the next give what they wrote. */
  async add(part: Study): Promise<{ files: Files; format: Format }> {
    if (this.format === 1) this.format = formatOf(part)
    for (const { id, cluster } of part.questions) this.questions.push({ id, cluster })
    this.cites ||= part.answers.some(({ citations }) => citations.length > 0)
    for (const kind of this.format === 1 ? (['questions', 'answers'] as const) : [])
      if (part[kind].some((row) => withoutNamesakes(kind, row) !== row)) this.unfit.add(kind)
    const files = rowFiles(part, this.format)
    await this.append(files, [...part.questions, ...part.answers])
    return { files, format: this.format }
  }

  async addRetired(retired: RetiredRow[]): Promise<Files> {
    const files = retiredFiles(retired)
    await this.append(
      files,
      retired.map(({ row }) => row),
    )
    return files
  }

  async finish(runs: Run[], history: Chronicle): Promise<PackedFiles> {
    const { questions, format } = this
    const settings = withCitations(this.settings, this.settings.rubric.citations ?? this.cites)
    const files = await packFiles(outlineFiles({ settings, runs, questions }, format, history))
    for (const [path, packer] of this.packers) files.set(path, await packer.end())
    for (const kind of format === 2 ? this.unfit : []) {
      const path = `${kind}.jsonl`
      const lines = jsonLines(path, await unpack(files.get(path)!), new Faults())
      files.set(path, await pack(jsonLinesFile(Array.from(lines, ([row]) => withoutNamesakes(kind, row)))))
    }
    return files
  }
}
