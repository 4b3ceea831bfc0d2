import { Problem } from '../../domain/problem'
import { releaseNameSchema } from '../../domain/settings'
import { assertNewFolder, writeNewFolder } from '../../folder/disk'
import { roleOf } from '../../folder/layout'
import { requireValid } from '../../present/validation'
import { freeze, type Freezing } from '../../release/freeze'
import { print, warn } from '../output'
import { readStudy, readVerifiedRelease } from '../read-study'

interface Options {
  release: string
  out: string
  official?: boolean
  supersedes?: string
  reason?: string
}

function freezingDate(): Date {
  const epoch = process.env.SOURCE_DATE_EPOCH
  if (epoch && !/^\d{1,11}$/.test(epoch))
    throw new Problem('invalid', 'SOURCE_DATE_EPOCH must be a whole number of seconds.')
  return epoch ? new Date(Number(epoch) * 1000) : new Date()
}

async function predecessor({ supersedes, reason }: Options): Promise<Freezing['supersedes']> {
  if (!supersedes !== !reason?.trim()) throw new Problem('invalid', '--supersedes and --reason go together.')
  if (!supersedes) return undefined
  const { manifest, digest, report } = await readVerifiedRelease(supersedes)
  return { release: manifest.release, digest, reason: reason!.trim(), report }
}

export async function freezeFolder(location: string, options: Options): Promise<void> {
  const name = requireValid(releaseNameSchema, options.release, '--release is not a valid name.')
  await assertNewFolder(options.out)
  const { study, folder, files } = await readStudy(location)
  const source = new Map([...files].filter(([path]) => roleOf(path) === 'source'))
  const release = freeze(study, folder, {
    name,
    date: freezingDate(),
    official: !!options.official,
    source,
    supersedes: await predecessor(options),
  })
  await writeNewFolder(options.out, release.files)
  warn(`Froze ${name} (${release.report.status}) in ${options.out}. Publish its digest with it:`)
  print(release.digest)
}
