import { Problem } from '../../domain/problem'
import { releaseNameSchema } from '../../domain/settings'
import { assertNewFolder, writeNewFolder } from '../../folder/disk'
import { roleOf } from '../../folder/layout'
import { describeLeftOut, dropUnknownFields } from '../../folder/private'
import { obstacleText } from '../../present/obstacles'
import { requireValid } from '../../present/validation'
import { listOf } from '../../present/wording'
import { freeze, type Freezing } from '../../release/freeze'
import { isClutter } from '../../release/manifest'
import { previousIn } from '../../release/previous'
import { print, warn } from '../output'
import { readStudy, readVerifiedRelease } from '../read-study'

interface Options {
  release: string
  out: string
  official?: boolean
  supersedes?: string
  follows?: string
  reason?: string
}

function freezingDate(): Date {
  const epoch = process.env.SOURCE_DATE_EPOCH
  if (epoch && !/^\d{1,11}$/.test(epoch))
    throw new Problem('invalid', 'SOURCE_DATE_EPOCH must be a whole number of seconds.')
  return epoch ? new Date(Number(epoch) * 1000) : new Date()
}

async function predecessor({ supersedes, follows, reason }: Options): Promise<Freezing['previous']> {
  if (supersedes && follows) throw new Problem('invalid', 'Give --supersedes or --follows, not both.')
  if (supersedes && !reason?.trim()) throw new Problem('invalid', '--supersedes needs a --reason, which is published.')
  const location = supersedes ?? follows
  return location ? { ...previousIn(await readVerifiedRelease(location)), isSuperseded: !!supersedes } : undefined
}

export async function freezeFolder(location: string, options: Options): Promise<void> {
  const name = requireValid(releaseNameSchema, options.release, '--release is not a valid name.')
  await assertNewFolder(options.out)
  const { study, folder, files } = await readStudy(location)
  const source = new Map([...files].filter(([path]) => roleOf(path) === 'source'))
  const previous = await predecessor(options)
  const release = freeze(study, folder, {
    name,
    date: freezingDate(),
    official: !!options.official,
    explain: obstacleText,
    source,
    previous,
    reason: options.reason?.trim() || undefined,
  })
  await writeNewFolder(options.out, release.files)
  const withheld = [...source.keys()].filter((path) => !release.files.has(path) && !isClutter(path))
  warn(...describeLeftOut(dropUnknownFields(folder)))
  if (withheld.length > 0)
    warn(`Left out, since a column or sheet of it may not have been imported: ${listOf(withheld, 20)}.`)
  if (previous?.isSuperseded && previous.status === 'official' && release.report.status === 'preview')
    warn(`This is only a preview, and ${previous.release}, which it supersedes, is official. Its pages say so.`)
  warn(`Froze ${name} (${release.report.status}) in ${options.out}. Publish its digest with it:`)
  print(release.digest)
}
