import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { rareEvents, recordEvent } from '../store/events'

/**
 * A dry run, a refusal or "nothing changed" says whether a file gives an answer to the right system. So whoever tries files
 * on a study is recorded before they hear, and a release names them as it does those who imported.
 */
export const noteTrial = (actor: Actor, name: string): Promise<void> =>
  writeStudy(actor, name, 'import', async (scope) => {
    const by = scope.member?.pseudonym ?? null
    const known = [...(await rareEvents(scope, 'imported')), ...(await rareEvents(scope, 'import_tried'))]
    if (!known.some((event) => event.by === by)) await recordEvent(scope, { type: 'import_tried' })
  })
