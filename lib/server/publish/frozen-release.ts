import type { Download, Input, Reply } from '../../contracts/routes'
import { verify } from '../../release/verify'
import type { Actor } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import type { Release } from '../db/generated/client'
import { heavy } from '../jobs/heavy'
import { notFound } from '../not-found'
import { hasHumanLabels, unblindForDownload } from '../sight/downloads'
import { recordEvent } from '../store/events'
import type { Scope } from '../store/scope'
import { isBeyondSight, releasesOf } from './list-releases'
import { isReviewOpen } from './record-export'
import { releaseFiles, releaseZip } from './stored-release'

async function findRelease(scope: Scope, name: string): Promise<Release> {
  const release = (await releasesOf(scope)).find((one) => one.name === name)
  if (!release) throw notFound()
  return release
}

export const downloadRelease = heavy(
  'downloadRelease',
  async (actor: Actor, input: Input<'downloadRelease'>): Promise<Download> => {
    const stored = await writeStudy(actor, input.name, 'export', async (scope) => {
      const release = await findRelease(scope, input.release)
      const human_labels = release.humanLabels && (await hasHumanLabels(scope, undefined, release.createdAt))
      if (human_labels) await unblindForDownload(scope, 'release', input.unblind, release.createdAt)
      await recordEvent(scope, {
        type: 'release_downloaded',
        release: release.name,
        review_open: await isReviewOpen(scope),
        human_labels,
      })
      return release
    })

    return {
      filename: `${input.name}-${input.release}${stored.withdrawnAt ? '-withdrawn' : ''}.zip`,
      body: await releaseZip(input.name, stored),
    }
  },
)

export const verifyRelease = heavy(
  'verifyRelease',
  async (actor: Actor, input: Input<'verifyRelease'>): Promise<Reply<'verifyRelease'>> => {
    const { isHidden, ...stored } = await readStudy(actor, input.name, 'freeze', async (scope) => {
      const release = await findRelease(scope, input.release)
      return { ...release, isHidden: await isBeyondSight(scope, release) }
    })

    const { passed, checks } = verify(await releaseFiles(stored), stored.digest)
    // That check is made only where a final label has changed.
    const told = checks.filter(({ id }) => !isHidden || id !== 'changes')
    return {
      passed,
      checks: told.map(({ id, claim, faults }) => ({ id, claim, passed: !faults?.length, checked: !!faults })),
    }
  },
)

/** The frozen files stay as they are. Only the record of them changes. */
export function withdrawRelease(actor: Actor, input: Input<'withdrawRelease'>): Promise<void> {
  return writeStudy(actor, input.name, 'freeze', async (scope) => {
    const { id, name, withdrawnAt } = await findRelease(scope, input.release)
    if (withdrawnAt) return
    await scope.tx.release.update({ where: { id }, data: { withdrawnAt: new Date(), withdrawalReason: input.reason } })
    await recordEvent(scope, { type: 'release_withdrawn', release: name, reason: input.reason })
  })
}
