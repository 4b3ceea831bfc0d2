// Files that bring only some systems' rows are planned against the part of the study that they can touch: those systems'
// answers and their twins, what is still to be reviewed, and unseen answers that may mention a new name.
import { hasPairs } from '../../domain/checks'
import { indexBy, sameValue, unique } from '../../domain/collections'
import { imagesIn } from '../../domain/conversation'
import { sum } from '../../domain/numbers'
import { namesOf } from '../../domain/readings'
import { runsOf } from '../../domain/study'
import { openingsOf } from '../../domain/text/system-names'
import type { Actor } from '../access/actor'
import { takeSnapshot } from '../access/snapshot'
import { db, scan, sql, type Db, type Sql } from '../db/database'
import { lastEventId } from '../store/events'
import { listRuns } from '../store/list-runs'
import { answeredRuns } from '../store/outline'
import { MAY_BE_UNSEEN } from '../store/reshow'
import type { Scope } from '../store/scope'
import type { StoredStudy } from '../store/stored-study'
import { situationOf, type Draft, type Situation } from './draft-import'
import type { ImportRequest, ReadFiles } from './read-files'

/** The twin sets `t` that meet a condition. */
const setsWhere = (tx: Db, name: string, which: Sql): Promise<number[]> =>
  scan(
    tx,
    sql`array_agg(id) FILTER (WHERE ${which})`,
    'TwinSet',
    sql`"studyId" = (SELECT id FROM "Study" WHERE name = ${name})`,
  )

const touchesAll = ({ folder }: ReadFiles, { study }: Scope): boolean =>
  !!folder.study ||
  hasPairs(study.settings.rubric) ||
  [...folder.questions, ...folder.answers].some((row) => imagesIn(row).length > 0)

const withAnswer = (which: Sql): Sql =>
  sql`EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id AND ${which} OFFSET 0)`

/** The study, or as much of it as the files can touch. `twins` are twin sets that an earlier draft found it needed. */
export async function loadTouched(
  actor: Actor,
  request: ImportRequest,
  read: ReadFiles,
  twins: number[] | 'all',
): Promise<{ stored: StoredStudy; found: Situation; event: number }> {
  const { name, folder } = read
  const systems = unique(
    [folder.runs, folder.answers, folder.reviews, folder.adjudications].flatMap((rows) =>
      rows.map(({ system }) => system),
    ),
  )
  let answered: Awaited<ReturnType<typeof answeredRuns>> | undefined

  async function choose(scope: Scope): Promise<number[] | undefined> {
    if (twins === 'all' || touchesAll(read, scope)) return (answered = undefined)
    answered = await answeredRuns(scope)
    if (answered.every(({ system }) => systems.includes(system))) return (answered = undefined)
    const before = namesOf((await listRuns(scope, answered)).filter(({ system }) => systems.includes(system)))
    const given = namesOf(runsOf(folder))
    const words = openingsOf(
      [...before, ...given].filter((one) => given.length > 0 && before.includes(one) !== given.includes(one)),
    )
    const text = sql`lower(replace(row, '"system":' || to_json(system), '') COLLATE "C")`
    const mentions = words.length
      ? sql`${MAY_BE_UNSEEN} AND ${withAnswer(sql`${text} LIKE ANY(${words.map((word) => `%${word}%`)}::text[])`)}`
      : sql`false`
    const own = answered.some(({ system }) => systems.includes(system))
      ? withAnswer(sql`system = ANY(${systems}::text[])`)
      : sql`false`
    return unique([...twins, ...(await setsWhere(scope.tx, name, sql`wanted > 0 OR ${own} OR ${mentions}`))])
  }

  const { stored, found } = await takeSnapshot(
    actor,
    name,
    'import',
    async (scope) => ({ event: await lastEventId(scope), found: await situationOf(scope, request, folder) }),
    choose,
  )
  if (answered) {
    const known = indexBy(
      stored.questions.map(({ question }) => question),
      ({ id }) => id,
    )
    if (folder.questions.some((one) => known.has(one.id) && !sameValue(known.get(one.id), one)))
      return loadTouched(actor, request, read, 'all')

    stored.runs = runsOf({ runs: stored.runs, answers: answered.filter(({ system }) => !systems.includes(system)) })
    stored.unread = sum(answered.map(({ answers }) => answers)) - stored.answers.length
  }
  return { stored, ...found }
}

/** The twin sets that a draft's new texts belong in, and that were not read for it. */
export async function unreadTwins({ stored, plan, summary }: Draft): Promise<number[]> {
  const hashes =
    stored.unread === undefined ? [] : plan.answers.flatMap(({ set, arrival }) => (arrival ? set.content.hash : []))
  if (hashes.length === 0) return []
  const read = new Set(stored.sets.map(({ id }) => id))
  return (await setsWhere(db(), summary.study, sql`hash = ANY(${hashes}::text[])`)).filter((id) => !read.has(id))
}
