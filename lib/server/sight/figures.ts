import type { AgreementView, JudgeCell } from '../../contracts/studies'
import { groupsOf } from '../../domain/checks'
import { unique } from '../../domain/collections'
import { forEachTrial } from '../../domain/judges/trials'
import type { MetricId } from '../../domain/metrics'
import { mostDisputed, type Disputed } from '../../domain/most-disputed'
import { ratio } from '../../domain/numbers'
import type { OutcomeTable } from '../../domain/outcomes/table'
import { viewOf, type View } from '../../domain/outcomes/view'
import type { Permission } from '../../domain/permissions'
import { reportFrom, standingIn } from '../../domain/report'
import type { Report } from '../../domain/report-schema'
import { reviewerCare, type Care } from '../../domain/reviewer-care'
import { contestOf, type Contest } from '../../domain/scoring/contest'
import { update, workToUpdate, type Resampled } from '../../domain/scoring/intervals'
import { scorecardOf, type Scorecard } from '../../domain/scoring/scorecard'
import type { Settings } from '../../domain/settings'
import { REFUSED } from '../../present/judge-tables'
import type { Actor } from '../access/actor'
import { heavy } from '../jobs/heavy'
import type { KeptOutcomes } from '../store/outcomes'
import type { Scope } from '../store/scope'
import { currentOutcomes } from './outcomes'

/**
 * The twin sets whose human labels count. With `none`, the results are by the judges' labels alone. Estimates are from the
 * sample as it was before those that are new to it.
 */
export type Counted =
  'all' | 'none' | { has: (twinSetId: number) => boolean; isNewToSample?: (twinSetId: number) => boolean }

/** All that the pages show of a study's labels as a whole. What is not in the report is worked out when it is read. */
export interface Figures {
  settings: Settings
  /** Where it leaves out any human label it has `blind`, is a preview, and does not say whether a dispute is open. */
  report: Report
  contest: Contest
  choices: KeptOutcomes['choices']
  readonly disputed: Pick<AgreementView, 'facts' | 'questions'>
  readonly care: Care[]
  /** By twin set, the part in a metric of each of a system's answers that has one. */
  partsIn: (system: string, metric: MetricId) => Map<number, number>
  /** The twin sets behind a cell of a judge's confusion matrix. */
  setsIn: (cell: JudgeCell) => number[]
}

function partsIn({ sets }: KeptOutcomes, card: Scorecard, system: string, id: MetricId): Map<number, number> {
  const metric = card.metrics.find((one) => one.id === id)
  const parts = new Map<number, number>()
  if (!metric) return parts
  const { earned, possible, open } = card.talliesOf(metric)
  for (const row of card.view.table.systems.find((one) => one.id === system)?.all.rows ?? []) {
    const part = open[row] ? null : ratio(earned[row]!, possible[row]!)
    if (part !== null) parts.set(sets[row]!, part)
  }
  return parts
}

function setsIn({ sets }: KeptOutcomes, view: View, cell: JudgeCell): number[] {
  const { judges, checks, outcomes, settings } = view.table
  const calls = judges.find(({ id }) => id === cell.judge)?.plain
  if (!calls) return []
  const [found, group] = [[] as number[], groupsOf(settings.rubric).indexOf(cell.group)]
  forEachTrial(view, calls, (at, row) => {
    const check = checks[outcomes.check[at]!]!
    const [truth, label = REFUSED] = [check.options[view.labels[at]!]?.id, check.options[calls.labels[at]!]?.id]
    if (check.group === group && truth === cell.truth && label === cell.label) found.push(sets[row]!)
  })
  return unique(found)
}

function disputedIn({ wording }: KeptOutcomes, view: View): Figures['disputed'] {
  const worded = (row: Disputed): Disputed => {
    const { question, facts } = wording.get(row.question)!
    return { ...row, question, fact: row.fact && facts.get(row.fact) }
  }
  const { facts, questions } = mostDisputed(view)
  return { facts: facts.map(worded), questions: questions.map(worded) }
}

function once<T>(make: () => T): () => T {
  let made: T | undefined
  return () => (made ??= make())
}

function figuresOf(kept: KeptOutcomes, card: Scorecard, contest: Contest, resampled: Resampled): Figures {
  const { view } = card
  const [disputed, care] = [once(() => disputedIn(kept, view)), once(() => reviewerCare(view))]
  return {
    settings: kept.table.settings,
    report: reportFrom(card, contest, resampled),
    contest,
    choices: kept.choices,
    get disputed() {
      return disputed()
    },
    get care() {
      return care()
    },
    partsIn: (system, metric) => partsIn(kept, card, system, metric),
    setsIn: (cell) => setsIn(kept, view, cell),
  }
}

function tableFor({ table, sets }: KeptOutcomes, counted: Counted): OutcomeTable {
  if (typeof counted !== 'object' || !table.settings.review.sample) return table
  const { design, answers } = table
  const inSample = design.inSample.slice()
  sets.forEach((set, row) => {
    if (counted.isNewToSample?.(set)) inSample[design.clusterAt[answers.question[row]!]!] = 0
  })
  return { ...table, design: { ...design, inSample } }
}

/** What was last worked out from a table, for one kind of view. */
interface Last {
  resampled: Resampled
  resampling?: Promise<unknown>
  made?: { event: number; counts: Uint8Array; figures: Figures }
}
const shared = globalThis as { secondreadViews?: WeakMap<KeptOutcomes, Record<string, Last>> }
const views = (shared.secondreadViews ??= new WeakMap<KeptOutcomes, Record<string, Last>>())

/** More multiplications than this would keep reviewers waiting, so they are done on another thread. */
const LIGHT_WORK = 3e8
const resampleAside = heavy('resample', update)

/** `counted` may be found in the transaction in which the table catches up. The gate `double_review` counts every review. */
export async function figuresFor(
  actor: Actor,
  name: string,
  permission: Permission,
  counted: Counted | ((scope: Scope) => Counted | Promise<Counted>),
): Promise<Figures> {
  for (let mayWait = true; ; mayWait = false) {
    const { kept, found } = await currentOutcomes(actor, name, permission, (scope) =>
      typeof counted === 'function' ? counted(scope) : counted,
    )
    const rows = kept.sets.length
    const counts = new Uint8Array(rows + kept.pairSets.length).fill(+(found === 'all'))
    if (typeof found === 'object') {
      kept.sets.forEach((set, row) => (counts[row] = +found.has(set)))
      kept.pairSets.forEach((set, at) => (counts[rows + at] = +found.has(set)))
    }
    const own = views.get(kept) ?? views.set(kept, {}).get(kept)!
    const last = (own[typeof found === 'object' ? 'some' : found] ??= { resampled: { known: new Map() } })
    if (last.made?.event === kept.event && Buffer.compare(last.made.counts, counts) === 0) return last.made.figures

    const card = scorecardOf(viewOf(tableFor(kept, found), counts.slice(0, rows), counts.slice(rows)))
    const contest = contestOf(card)
    if (mayWait && workToUpdate(contest, last.resampled) > LIGHT_WORK) {
      await (last.resampling ??= resampleAside(contest, last.resampled)
        .then((resampled) => (last.resampled = resampled))
        .finally(() => (last.resampling = undefined)))
      continue
    }
    last.made = { event: kept.event, counts, figures: figuresOf(kept, card, contest, last.resampled) }
    return last.made.figures
  }
}

/** The gates and the status by every label. They cost no scoring. */
export async function standingFor(
  actor: Actor,
  name: string,
  permission: Permission,
): Promise<Pick<Report, 'status' | 'gates'>> {
  return standingIn((await currentOutcomes(actor, name, permission, () => null)).kept.table)
}
