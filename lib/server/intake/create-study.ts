// A new study is checked and written a part at a time, so that the database stores one while the next is worked out.
import type { ImportSummary } from '../../contracts/imports'
import { hasPairs } from '../../domain/checks'
import { count } from '../../domain/number-text'
import { isProblem } from '../../domain/problem'
import type { Settings } from '../../domain/settings'
import { checkWhole } from '../../folder/assemble'
import type { ParsedFolder } from '../../folder/parse'
import { partsOf } from '../../folder/parts'
import { COMMAND_LINE, type Actor } from '../access/actor'
import { enterStudy } from '../access/enter-study'
import { writeInStages } from '../access/write-in-stages'
import { runAhead } from '../db/ahead'
import type { Db } from '../db/database'
import { marksOf } from '../db/staging'
import { reportProgress } from '../jobs/progress'
import { enrol } from '../store/enrol'
import { lastEventId } from '../store/events'
import { joinRows } from '../store/load-study'
import { OutcomesDraft } from '../store/outcomes'
import { reserveIds } from '../store/rows'
import { saveOutcomes } from '../store/saved-outcomes'
import type { Scope } from '../store/scope'
import { newSecret } from '../store/secrets'
import type { StoredStudy } from '../store/stored-study'
import { followClusters } from '../store/waves'
import { addCounts, countPlan, type Counts } from './count-plan'
import { reportChecking } from './draft-import'
import { firstSettings } from './first-settings'
import { originOf } from './namesakes'
import { planImport, type ImportPlan } from './plan-import'
import { plannedRows } from './planned-rows'
import { inFull, type ImportRequest, type ReadFiles } from './read-files'
import { summarise } from './summarise'
import { describeUncounted, findUncounted, type Uncounted } from './uncounted'
import { blobsOf, Overtaken, recordImport, recordLoneSystem, type Source } from './write-import'
import { writeHistory, writeNames } from './write-people'
import { writeContent, writeRuns } from './write-plan'

interface Target {
  settings: Settings
  secret: string
}

const emptyStudy = (settings: Settings): StoredStudy => ({
  settings,
  questions: [],
  runs: [],
  sets: [],
  answers: [],
  pairs: [],
  members: new Map(),
})

/** Pairs are scheduled over all the questions at once. */
function* plansOf(
  read: ReadFiles,
  target: Target,
  onPlan: (plan: ImportPlan, part: ParsedFolder) => void,
): Generator<ImportPlan> {
  const { folder } = read
  function plan(some: ParsedFolder): ImportPlan {
    const made = planImport(emptyStudy(target.settings), some, target, false)
    onPlan(made, some)
    return made
  }
  const parts = hasPairs(target.settings.rubric) ? [] : partsOf(folder)
  if (parts.length <= 1) return yield plan(inFull(read))
  try {
    const faults = folder.faults.forPart()
    checkWhole({ ...folder, faults })
    faults.throwIfAny()
    for (const part of parts) yield plan(inFull(read, { ...part, faults: folder.faults.forPart() }))
  } catch (error) {
    if (!isProblem(error)) throw error
    // So that the refusal lists all that is wrong, and not one part's share of it.
    plan(inFull(read))
    throw error
  }
}

async function begin(tx: Db, actor: Actor, { settings, secret }: Target): Promise<Scope> {
  const data = [{ name: settings.name, settings: JSON.stringify(settings), secret }]
  if ((await tx.study.createMany({ data, skipDuplicates: true })).count === 0) throw new Overtaken()
  const scope = { ...(await enterStudy(tx, COMMAND_LINE, settings.name, 'import', true)), via: actor.via }
  return actor.via === 'command' ? scope : { ...scope, member: await enrol(scope, actor.account.id, ['owner']) }
}

async function writeParts(scope: Scope, folder: ParsedFolder, plans: Iterable<ImportPlan>): Promise<OutcomesDraft> {
  const { settings } = scope.study
  const { questions, answers, reviews, preferences, adjudications } = folder
  const stored = emptyStudy(settings)
  const names = await writeNames(
    scope,
    stored,
    { reviews: [...reviews, ...preferences], adjudications },
    folder,
    originOf(folder),
  )
  await followClusters(scope, stored, { added: questions, changed: [] })
  const [ids, outcomes] = [await reserveIds(scope.tx, 'Question', questions.length), new OutcomesDraft(settings)]
  async function write(plan: ImportPlan): Promise<number> {
    const idOf = await writeContent(scope, stored, plan, names, ids.splice(0, plan.questions.added.length))
    outcomes.add(joinRows(settings, plannedRows(plan, names, idOf), [...names.values()]))
    return plan.answers.length
  }
  let done = 0
  for await (const written of runAhead(plans, write))
    if ((done += written) < answers.length)
      await reportProgress(`Storing answers: ${count(done)} of ${count(answers.length)}`)
  await writeHistory(scope, folder, names)
  return outcomes
}

/** Throws `Overtaken` if another has taken the name. */
export async function createStudy(
  actor: Actor,
  request: ImportRequest,
  read: ReadFiles,
  packing: Promise<Source[]>,
): Promise<ImportSummary> {
  const { folder } = read
  const target = { settings: firstSettings(read), secret: newSecret() }
  const { settings } = target
  await reportChecking(folder)
  const uncounted: Uncounted = new Map()
  let counts: Counts | undefined
  function addUp(plan: ImportPlan, { faults }: ParsedFolder): void {
    const own = countPlan(emptyStudy(settings), plan, settings)
    counts = counts ? addCounts(counts, own) : own
    findUncounted(plan, settings.review, faults, uncounted)
  }
  const summary = (): ImportSummary =>
    summarise(request, read, {
      ...{ created: true, settings, history: folder, questions: folder.questions, changes: [] },
      counts: { ...counts!, added: { ...counts!.added, runs: folder.runs.length } },
      notes: describeUncounted(uncounted),
    })
  const plans = plansOf(read, target, addUp)
  if (request.dryRun) {
    while (!plans.next().done);
    return summary()
  }

  // Most faults show in the first part, before anything is written.
  const first = plans.next().value as ImportPlan
  function* all(): Generator<ImportPlan> {
    yield first
    yield* plans
  }
  let outcomes: OutcomesDraft
  const { id, event, marks } = await writeInStages(actor, 'import', {
    isNew: true,
    blobs: blobsOf(folder, packing),
    begin: (tx) => begin(tx, actor, target),
    write: async (scope) => void (outcomes = await writeParts(scope, folder, all())),
    async finish(scope) {
      await writeRuns(scope, { added: folder.runs, retiredRuns: [] })
      await recordImport(scope, summary(), await packing)
      await recordLoneSystem(scope, summary())
      return { id: scope.study.id, event: await lastEventId(scope), marks: await marksOf(scope.tx) }
    },
  })
  await saveOutcomes(id, outcomes!.finish(folder.runs, event, marks))
  return summary()
}
