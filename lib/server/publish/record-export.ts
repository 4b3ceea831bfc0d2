import { hasHumanLabels, unblindForDownload } from '../sight/downloads'
import { recordEvent } from '../store/events'
import { isClosed, type Scope } from '../store/scope'

/** Disputes do not count: the event may be published to someone who is not to know of them. */
export const isReviewOpen = async (scope: Scope): Promise<boolean> =>
  !isClosed(scope) &&
  !!(await scope.tx.twinSet.findFirst({ where: { studyId: scope.study.id, wanted: { gt: 0 } }, select: { id: true } }))

/** Gives whether it has human labels. `recorded` is what this gave before, for an export that has started again. */
export async function recordExport(
  scope: Scope,
  input: { unblind: boolean; human_labels?: boolean },
  recorded?: boolean,
): Promise<boolean> {
  const human_labels = input.human_labels !== false && (await hasHumanLabels(scope))
  if (human_labels) await unblindForDownload(scope, 'export', input.unblind)
  if (human_labels !== recorded)
    await recordEvent(scope, { type: 'exported', review_open: await isReviewOpen(scope), human_labels })
  return human_labels
}
