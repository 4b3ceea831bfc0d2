import type { ReleaseEntry } from '../../contracts/pages'
import type { Input, Reply } from '../../contracts/routes'
import type { ReleaseView } from '../../contracts/studies'
import type { Report } from '../../domain/report-schema'
import { changesBetween } from '../../present/report-changes'
import type { Actor, Person } from '../access/actor'
import { readStudy } from '../access/scope'
import type { Release } from '../db/generated/client'
import { noteLook } from '../sight/report'
import { exposureOf, labelledByOthers } from '../sight/unblinding'
import type { Scope } from '../store/scope'

export const reportIn = (release: Release): Report => JSON.parse(release.report)

export const releasesOf = ({ tx, study }: Scope): Promise<Release[]> =>
  tx.release.findMany({ where: { studyId: study.id }, orderBy: { id: 'desc' } })

export const releaseView = (release: Release, all: Release[]): ReleaseView => ({
  release: release.name,
  status: reportIn(release).status,
  digest: release.digest,
  bytes: release.zipBytes,
  frozen_at: release.createdAt.toISOString(),
  supersedes: release.supersedes,
  reason: release.reason,
  superseded_by: all.find((other) => other.supersedes === release.name)?.name ?? null,
  withdrawn: release.withdrawnAt && { at: release.withdrawnAt.toISOString(), reason: release.withdrawalReason! },
})

export async function listReleases(actor: Actor, { name }: Input<'releases'>): Promise<Reply<'releases'>> {
  const all = await readStudy(actor, name, 'freeze', releasesOf)
  return { releases: all.map((release) => releaseView(release, all)) }
}

export async function readLineage(actor: Person, name: string): Promise<ReleaseEntry[]> {
  const entries = await readStudy(actor, name, 'freeze', async (scope) => {
    const all = await releasesOf(scope)
    const entries: ReleaseEntry[] = []
    for (const [at, release] of all.entries()) {
      const before = all.find((other) => other.name === release.supersedes) ?? all[at + 1]
      entries.push({
        ...releaseView(release, all),
        changes: before ? { since: before.name, ...changesBetween(reportIn(before), reportIn(release)) } : null,
        exposure: await exposureOf(scope, labelledByOthers(scope, release.createdAt)),
      })
    }
    return entries
  })
  if (entries.some(({ changes }) => changes?.rows.length)) await noteLook(actor, name)
  return entries
}
