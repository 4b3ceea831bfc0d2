import type { ReleaseEntry } from '../../contracts/pages'
import type { Input, Reply } from '../../contracts/routes'
import type { ReleaseView } from '../../contracts/studies'
import type { Report } from '../../domain/report-schema'
import { changesBetween } from '../../release/pages'
import type { Actor, Person } from '../access/actor'
import { readStudy } from '../access/scope'
import type { Release } from '../db/generated/client'
import { wouldUnblind } from '../sight/downloads'
import { noteLook } from '../sight/report'
import { sightOf } from '../sight/stage'
import { rareEvents } from '../store/events'
import type { Scope } from '../store/scope'
import { privateContents } from './private-contents'

const reportIn = (release: Release): Report => JSON.parse(release.report)

export const releasesOf = ({ tx, study }: Scope): Promise<Release[]> =>
  tx.release.findMany({ where: { studyId: study.id }, orderBy: { id: 'desc' } })

/** A withdrawn release supersedes nothing, though one that superseded it in turn still does. */
export function successorOf(name: string, all: Release[]): Release | undefined {
  return all
    .filter(({ supersedes }) => supersedes === name)
    .map((next) => (next.withdrawnAt ? successorOf(next.name, all) : next))
    .find(Boolean)
}

/** The release that a new one is compared with, among the earlier ones, newest first. */
export const predecessorOf = (supersedes: string | null | undefined, earlier: Release[]): Release | undefined =>
  earlier.find(({ name, withdrawnAt }) => (supersedes ? name === supersedes : !withdrawnAt))

const releaseView = (release: Release, all: Release[]): ReleaseView => ({
  release: release.name,
  status: reportIn(release).status,
  digest: release.digest,
  bytes: release.zipBytes,
  human_labels: release.humanLabels,
  frozen_at: release.createdAt.toISOString(),
  supersedes: release.supersedes,
  reason: release.reason,
  superseded_by: successorOf(release.name, all)?.name ?? null,
  withdrawn: release.withdrawnAt && { at: release.withdrawnAt.toISOString(), reason: release.withdrawalReason! },
})

export const isBeyondSight = async (scope: Scope, release: Release): Promise<boolean> =>
  release.humanLabels && wouldUnblind(scope, release.createdAt)

/** Its status would say whether a dispute was open, and its size how the labels fell. */
export async function viewInSight(scope: Scope, release: Release, all: Release[]): Promise<ReleaseView> {
  const view = releaseView(release, all)
  if (!(await isBeyondSight(scope, release))) return view
  const isPlainPreview = reportIn(release).gates.some(({ id, passed }) => !passed && id !== 'adjudicated')
  return { ...view, bytes: null, status: isPlainPreview || (await sightOf(scope)).seesDisputes ? view.status : null }
}

export async function listReleases(actor: Actor, { name }: Input<'releases'>): Promise<Reply<'releases'>> {
  return readStudy(actor, name, 'freeze', async (scope) => {
    const all = await releasesOf(scope)
    const releases: ReleaseView[] = []
    for (const release of all) releases.push(await viewInSight(scope, release, all))
    return { releases }
  })
}

async function formatOneReleases(scope: Scope): Promise<Release[]> {
  const later = (await rareEvents(scope, 'frozen')).filter(({ format }) => format).map(({ release }) => release)
  return (await releasesOf(scope)).filter(({ name }) => !later.includes(name))
}

export async function readLineage(actor: Person, name: string): Promise<ReleaseEntry[]> {
  const held = await privateContents(await readStudy(actor, name, 'freeze', formatOneReleases))
  const entries = await readStudy(actor, name, 'freeze', async (scope) => {
    const all = await releasesOf(scope)
    const entries: ReleaseEntry[] = []
    for (const [at, release] of all.entries()) {
      const before = predecessorOf(release.supersedes, all.slice(at + 1))
      const unblinds = await isBeyondSight(scope, release)
      const isComparable = before && !unblinds && !(await isBeyondSight(scope, before))
      entries.push({
        ...(await viewInSight(scope, release, all)),
        changes: isComparable ? { since: before.name, ...changesBetween(reportIn(before), reportIn(release)) } : null,
        private: held.get(release.digest) ?? [],
        unblinds,
      })
    }
    return entries
  })
  if (entries.some(({ changes }) => changes?.rows.length)) await noteLook(actor, name)
  return entries
}
