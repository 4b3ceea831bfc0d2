import { groupsOf, type Scale } from '../checks'
import { mean, sum, zeros } from '../numbers'
import { OPEN, type JudgeCalls } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { Calibration, Judge, JudgeGroup } from '../report-schema'
import { scorecardOf, valuesOf, type Scorecard } from '../scoring/scorecard'
import { createCalibration, UNCALIBRATED } from './calibration'
import { forEachTrial, ratingError, readOdds, readVotes } from './trials'
import { noEvidence, reordered } from './variants'

/** One judge's trials in one group of checks, and the answer of each. */
interface Trials {
  outcomes: number[]
  rows: number[]
}

function calibrate(view: View, { plain }: JudgeCalls, trials: Trials, options: number): Calibration {
  const { table, labels } = view
  const calibration = createCalibration(table.settings.statistics.ece_bins)
  const [odds, votes] = [new Float64Array(options), new Float64Array(options)]
  for (let trial = 0; trial < trials.rows.length; trial++) {
    const [at, row] = [trials.outcomes[trial]!, trials.rows[trial]!]
    if (!readOdds(plain, at, odds)) return UNCALIBRATED
    calibration.add(odds, readVotes(view, at, row, votes), labels[at]!, plain.labels[at] === labels[at])
  }
  return calibration.finish()
}

function auditGroup(view: View, judge: JudgeCalls, id: string, trials: Trials): JudgeGroup {
  const { table, labels } = view
  const { outcomes } = trials
  const options = table.checks[table.outcomes.check[outcomes[0]!]!]!.options.map((option) => option.id)
  const size = options.length
  const confusion = options.map(() => zeros(size + 1))
  for (const at of outcomes)
    confusion[labels[at]!]![judge.plain.labels[at] === OPEN ? size : judge.plain.labels[at]!]!++
  const scores = confusion.flatMap((row, at) => {
    const used = sum(row) + sum(confusion.map((other) => other[at]!))
    return used ? (2 * row[at]!) / used : []
  })
  return {
    id,
    requested: outcomes.length,
    valid: outcomes.length - sum(confusion.map((row) => row[size]!)),
    accuracy: sum(confusion.map((row, at) => row[at]!)) / outcomes.length,
    macro_f1: mean(scores)!,
    options,
    confusion,
    ...calibrate(view, judge, trials, size),
    reordered: reordered(outcomes, size, labels, judge.plain, judge.reordered),
    no_evidence: noEvidence(outcomes, size, judge.plain, judge.no_evidence),
  }
}

function auditScale(view: View, { plain }: JudgeCalls, id: string, trials: Trials): NonNullable<Judge['scales']> {
  const errors = trials.outcomes.flatMap((at) => ratingError(view, plain, at) ?? [])
  return errors.length ? [{ id, units: errors.length, bias: mean(errors)!, mae: mean(errors.map(Math.abs))! }] : []
}

/** No human label moves these, so they are found once for a table. */
const judged = new WeakMap<JudgeCalls, Judge['systems']>()

/** The scores by one judge's labels alone. */
export function cardByJudge(view: View, judge: JudgeCalls): Scorecard {
  const { checks, outcomes } = view.table
  const labels = judge.plain.labels.map((label, at) =>
    checks[outcomes.check[at]!]!.isAutomatic ? outcomes.unaided[at]! : Math.max(label, OPEN),
  )
  return scorecardOf({ ...view, labels, isHuman: new Uint8Array(labels.length) })
}

function systemsBy(view: View, judge: JudgeCalls): Judge['systems'] {
  const card = cardByJudge(view, judge)
  return view.table.systems.map((system) => ({ id: system.id, metrics: valuesOf(card, system, system.all) }))
}

export function auditJudges(view: View): Judge[] {
  const { settings, checks, outcomes, judges } = view.table
  const ids = groupsOf(settings.rubric)
  const scaleIn = (group: number): Scale | undefined => checks.find((check) => check.group === group)?.scale
  return judges.map((judge) => {
    const groups = ids.map((): Trials => ({ outcomes: [], rows: [] }))
    forEachTrial(view, judge.plain, (at, row) => {
      const trials = groups[checks[outcomes.check[at]!]!.group]!
      trials.outcomes.push(at)
      trials.rows.push(row)
    })
    if (!judged.has(judge)) judged.set(judge, systemsBy(view, judge))
    return {
      id: judge.id,
      groups: groups.flatMap((trials, at) =>
        trials.rows.length && !scaleIn(at)?.tolerance ? auditGroup(view, judge, ids[at]!, trials) : [],
      ),
      ...(settings.rubric.checks.some(({ values }) => values) && {
        scales: groups.flatMap((trials, at) => (scaleIn(at) ? auditScale(view, judge, ids[at]!, trials) : [])),
      }),
      systems: judged.get(judge)!,
    }
  })
}
