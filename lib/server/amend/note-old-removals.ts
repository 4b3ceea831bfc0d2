import { unique } from '../../domain/collections'
import type { RawAnswer } from '../../domain/study'
import { removalId, UNREAD_REMOVALS } from '../../domain/text/decisions'
import { dropTemplateTokens } from '../../domain/text/template-tokens'
import { db } from '../db/database'
import { updateRows } from '../store/rows'

function removalsIn(row: string): string[] {
  const ids: string[] = []
  dropTemplateTokens((JSON.parse(row) as RawAnswer).text ?? '', (removed) => (ids.push(removalId(removed)), false))
  return ids
}

/** Notes the doubtful removals in the answers that 0.1.0 stored. No shown text changes until an owner decides on one. */
export async function noteOldRemovals(): Promise<void> {
  for (let after = 0; ;) {
    const sets = await db().twinSet.findMany({
      where: { id: { gt: after }, doubtful: { has: UNREAD_REMOVALS } },
      select: { id: true, doubtful: true, answers: { select: { row: true } } },
      orderBy: { id: 'asc' },
      take: 1000,
    })
    if (sets.length === 0) return
    const noted = sets.map(({ id, doubtful, answers }) => {
      const all = [...doubtful, ...answers.flatMap(({ row }) => removalsIn(row))]
      return { id, doubtful: unique(all).filter((entry) => entry !== UNREAD_REMOVALS) }
    })
    await updateRows(db(), 'TwinSet', noted)
    after = sets.at(-1)!.id
  }
}
