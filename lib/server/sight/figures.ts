import { behind, totalOf, type Contribution, type Opening, type Total } from '../../domain/behind'
import { behindPairs, type PairOpening } from '../../domain/behind/pairs'
import { groupsOf, type CheckKind } from '../../domain/checks'
import { assess, type Assessment } from '../../domain/judges/verdict'
import type { OutcomeTable } from '../../domain/outcomes/table'
import { viewOf } from '../../domain/outcomes/view'
import type { Permission } from '../../domain/permissions'
import { reportFrom, standingIn } from '../../domain/report'
import type { Report } from '../../domain/report-schema'
import { contestOf, type Contest } from '../../domain/scoring/contest'
import { update, workToUpdate, type Resampled } from '../../domain/scoring/intervals'
import { scorecardOf, type Scorecard } from '../../domain/scoring/scorecard'
import type { Settings } from '../../domain/settings'
import type { RunName } from '../../domain/study'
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
  choices: { systems: string[]; tags: string[]; groups: string[] }

  /** The answers behind a figure, but for those whose human labels do not count. */
  behind: (opening: Opening) => Listed | null
  /** Likewise, the twin sets of the pairs. */
  behindPairs: (opening: PairOpening) => number[]
  assess: (judge: string) => Assessment
}

export interface Listed {
  total: Total
  /** Some were left out, so the rest do not add up to the figure. */
  isPartial: boolean
  parts: (Contribution & { set: number })[]
  runOf: (row: number) => RunName
}

function listBehind({ sets, table }: KeptOutcomes, card: Scorecard, opening: Opening): Listed | null {
  const found = behind(card, opening)
  if (!found) return null
  const { counts } = card.view
  const parts = found.parts.filter(({ row }) => counts[row]).map((part) => ({ ...part, set: sets[part.row]! }))
  return {
    total: totalOf({ ...found, parts }),
    isPartial: counts.includes(0),
    parts,
    runOf: (row) => ({
      // Rows are in order of system.
      system: table.systems.find(({ all }) => row <= (all.rows.at(-1) ?? -1))!.id,
      seed: table.answers.seed[row]!,
    }),
  }
}

function choicesOf({ settings: { rubric }, systems, checks }: OutcomeTable): Figures['choices'] {
  const has = (kind: CheckKind): boolean => checks.some((check) => check.kind === kind)
  const isAsked: Record<string, boolean> = { facts: has('fact'), safety: rubric.safety, citations: has('citation') }
  return {
    systems: systems.filter(({ all }) => all.rows.length > 0).map(({ id }) => id),
    tags: [...(systems[0]?.slices.keys() ?? [])].flatMap((slice) => /^tag:(.*)/s.exec(slice)?.[1] ?? []),
    groups: groupsOf(rubric).filter((group) => isAsked[group] ?? true),
  }
}

function figuresOf(kept: KeptOutcomes, card: Scorecard, contest: Contest, resampled: Resampled): Figures {
  const { view } = card
  const report = reportFrom(card, contest, resampled)
  return {
    settings: kept.table.settings,
    report,
    contest,
    choices: choicesOf(kept.table),

    behind: (opening) => listBehind(kept, card, opening),
    behindPairs: (opening) => behindPairs(view, opening).map((at) => kept.pairSets[at]!),
    assess: (judge) =>
      assess(
        view,
        kept.table.judges.find(({ id }) => id === judge)!,
        kept.sets,
        report.agreement,
      ),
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
  /** It is used up by the next that is made for the same counts. */
  scored?: { counts: Uint8Array; card: Scorecard }
}
const shared = globalThis as { secondreadViews?: WeakMap<OutcomeTable, Record<string, Last>> }
const views = (shared.secondreadViews ??= new WeakMap<OutcomeTable, Record<string, Last>>())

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
    const own = views.get(kept.table) ?? views.set(kept.table, {}).get(kept.table)!
    const last = (own[typeof found === 'object' ? 'some' : found] ??= { resampled: { known: new Map() } })
    if (last.made?.event === kept.event && Buffer.compare(last.made.counts, counts) === 0) return last.made.figures

    const before = last.scored && Buffer.compare(last.scored.counts, counts) === 0 ? last.scored.card : undefined
    const card = scorecardOf(viewOf(tableFor(kept, found), counts.slice(0, rows), counts.slice(rows)), before)
    last.scored = { counts, card }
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
