import { db } from '../db/database'
import { marksOf } from '../db/staging'
import type { Scope } from '../store/scope'
import { shapeOf } from '../store/shape'
import type { Actor } from './actor'
import { manageStudy, readStudy, requireUnarchived } from './scope'

type Write<T> = (scope: Scope) => Promise<T>

/** For a change that turns out to be none. */
export const NOTHING = async (): Promise<void> => undefined

const stateOf = async (scope: Scope): Promise<string> =>
  JSON.stringify([scope.study.id, scope.study.protocol, scope.study.settings, await shapeOf(scope)])

/**
 * An owner's change whose reading and checking is done before the lock is taken, so that reviewers wait only for the write.
 * `plan` may rely on the settings, questions, runs and answers, since it is run again if they change. Labels it may not.
 */
export async function planChange<T>(actor: Actor, name: string, plan: (scope: Scope) => Promise<Write<T>>): Promise<T> {
  const start = await readStudy(actor, name, 'manage', async (scope) => {
    requireUnarchived(scope)
    // Whatever an import stages from now on lies above these marks.
    const staging = { id: '', marks: await marksOf(scope.tx), blobs: [], isNew: false }
    return { scope: { ...scope, tx: db(), study: { ...scope.study, staging } }, state: await stateOf(scope) }
  })
  const planned = plan(start.scope)
  await Promise.allSettled([planned])
  return manageStudy(actor, name, async (scope) => {
    const write = await ((await stateOf(scope)) === start.state ? planned : plan(scope))
    return write(scope)
  })
}
