import { setTimeout } from 'node:timers/promises'
import { db, type Db } from '../db/database'
import { discardAbandoned } from '../db/staging'
import { reportProgress } from '../jobs/progress'
import { Overdue } from '../store/due'
import { followNext } from '../store/follow'
import { COMMAND_LINE } from './actor'
import { enterStudy, StudyIsBusy } from './enter-study'

const RETRY_MS = 200

/** A change whose last step is this old has lost whoever was taking the steps. */
const STALLED_MS = 5000

const takeStep = (name: string, questions?: number[]): Promise<boolean> =>
  inTransaction(async (tx) => {
    const scope = await enterStudy(tx, COMMAND_LINE, name, 'visit', true)
    await followNext(scope, questions)
    return !!scope.study.following
  })

/** Takes the steps that are left of the study's last change. */
export async function followToTheEnd(name: string): Promise<void> {
  for (let steps = 0; await takeStep(name); steps++)
    if (steps === 0) await reportProgress('Applying the change to each question')
}

/** Takes up a study's change that has stalled, or at a start, all that a crash or a restored backup left under way. */
export async function resumeChanges(study?: string): Promise<void> {
  const where = {
    following: { not: null },
    ...(study && { name: study, stagedAt: { lte: new Date(Date.now() - STALLED_MS) } }),
  }
  for (const { name } of await db().study.findMany({ where, select: { name: true } })) await followToTheEnd(name)
}

/** Runs a transaction that enters studies. It starts again for as long as one of them is busy. */
export async function inTransaction<T>(work: (tx: Db) => Promise<T>, isolationLevel?: 'RepeatableRead'): Promise<T> {
  for (;;) {
    try {
      return await db().$transaction(work, { isolationLevel })
    } catch (error) {
      if (error instanceof Overdue) await takeStep(error.study, error.questions)
      else if (error instanceof StudyIsBusy) {
        await discardAbandoned()
        await resumeChanges(error.study)
        await setTimeout(RETRY_MS)
      } else throw error
    }
  }
}

export const awaitStaging = (name: string): Promise<void> =>
  inTransaction(async (tx) => {
    if (await tx.study.count({ where: { name, staging: { not: null } } })) throw new StudyIsBusy(name)
  })
