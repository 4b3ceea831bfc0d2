import type { Input } from '../../contracts/routes'
import type { ReleaseView } from '../../contracts/studies'
import { Problem } from '../../domain/problem'
import { failingGates, gatesInSight } from '../../domain/stages'
import type { Actor } from '../access/actor'
import { enterStudy } from '../access/enter-study'
import { readStudy, requireUnarchived } from '../access/scope'
import { atOneMoment } from '../access/snapshot'
import { writeInStages } from '../access/write-in-stages'
import type { Release } from '../db/generated/client'
import { heavy } from '../jobs/heavy'
import { finishToFreeze, mightBeOfficial } from '../sight/gates'
import { settingsToPublish } from '../sight/seed'
import { finish, sightOf } from '../sight/stage'
import { recordEvent } from '../store/events'
import type { Scope } from '../store/scope'
import { shapeOf } from '../store/shape'
import { draftRelease, type Draft } from './draft-release'
import { predecessorOf, releasesOf, successorOf, viewInSight } from './list-releases'
import { sizeOfZip } from './stored-release'

/** Gives the release that the new one supersedes or follows. */
async function checkLineage(
  scope: Scope,
  { release, supersedes, reason, human_labels }: Input<'freeze'>,
): Promise<Release | undefined> {
  requireUnarchived(scope)
  const all = await releasesOf(scope)
  if (all.some(({ name }) => name === release))
    throw new Problem(
      'too_late',
      `There is a release called ${release} already, and a release never changes. Choose another name.`,
    )
  const before = predecessorOf(
    supersedes,
    all.filter((one) => supersedes || human_labels !== false || !one.humanLabels),
  )
  if (!supersedes) return before
  const successor = successorOf(supersedes, all)
  if (!before) throw new Problem('invalid', `There is no release called ${supersedes}.`)
  if (successor)
    throw new Problem('too_late', `${supersedes} is superseded already. Supersede ${successor.name} instead.`)
  if (human_labels === false && before.humanLabels)
    throw new Problem(
      'invalid',
      `A release says what changed since the one that it supersedes, so one without human labels cannot supersede ${supersedes}.`,
    )
  if (!reason) throw new Problem('invalid', `Give the reason for superseding ${supersedes}. It is published.`)
  return before
}

async function draftAsAsked(actor: Actor, input: Input<'freeze'>): Promise<Draft & { shape: number }> {
  const draft = await atOneMoment(
    actor,
    input.name,
    'freeze',
    async (scope) => ({
      before: await checkLineage(scope, input),
      shape: await shapeOf(scope),
      sight: await sightOf(scope),
      settings: await settingsToPublish(scope, input),
    }),
    async (moment, found) => ({ ...found, ...(await draftRelease(moment, input, found)) }),
  )
  const { sight, report } = draft
  if (!sight.seesDisputes && failingGates(gatesInSight(report.gates, sight)).length === 0) throw mightBeOfficial()
  if (input.preview && report.status === 'official')
    throw new Problem(
      'too_late',
      'Every gate passes by now, so this would not be a preview. Reload the page to freeze an official release.',
    )
  return draft
}

export const freezeRelease = heavy(
  'freezeRelease',
  async (actor: Actor, input: Input<'freeze'>): Promise<ReleaseView> => {
    const { name, release, supersedes, reason } = input
    const check = (scope: Scope): Promise<Release | undefined> => checkLineage(scope, input)
    await readStudy(actor, name, 'freeze', check)
    const humanLabels = input.human_labels !== false
    if (humanLabels) await finishToFreeze(actor, input)
    const { blobs, hashes, labelsSha256, digest, report, shape } = await draftAsAsked(actor, input)

    const publish = async (scope: Scope): Promise<ReleaseView> => {
      await check(scope)
      if ((await shapeOf(scope)) !== shape)
        throw new Problem(
          'too_late',
          'The study was changed while it was being frozen, so nothing was. Freeze it again.',
        )
      const saved = await scope.tx.release.create({
        data: {
          studyId: scope.study.id,
          name: release,
          digest,
          report: JSON.stringify(report),
          zipBytes: await sizeOfZip(scope, release, hashes),
          labelsSha256,
          humanLabels,
          supersedes,
          reason,
        },
      })
      await recordEvent(scope, { type: 'frozen', release, digest, status: report.status, format: 2 })
      if (report.status === 'official') await finish(scope, 'freeze')
      return viewInSight(scope, saved, [])
    }
    return writeInStages(actor, 'freeze', {
      begin: (tx) => enterStudy(tx, actor, name, 'freeze', true),
      blobs,
      finish: publish,
    })
  },
)
