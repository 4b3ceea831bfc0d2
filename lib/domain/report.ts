import { agreementOf } from './agreement'
import { gatesOf } from './gates'
import { auditJudges } from './judges/audit'
import { measuredBlinding } from './measured-blinding'
import { sum } from './numbers'
import { tabulate } from './outcomes/build'
import type { OutcomeTable } from './outcomes/table'
import { progressOf, viewOf } from './outcomes/view'
import { preferencesOf } from './preferences/summary'
import type { Report } from './report-schema'
import { SCORER, type ScorerVersion } from './scorer'
import { contestOf, type Contest } from './scoring/contest'
import { update, type Resampled } from './scoring/intervals'
import { correctionsOf } from './scoring/judge-worth'
import { scorecardOf, valuesOf, type Scorecard } from './scoring/scorecard'
import { scoreSystems } from './scoring/systems'
import type { Study } from './study'

/** The gates and the status. In a blind view, whether any dispute is open is not said. */
export function standingIn(table: OutcomeTable, isBlind = false): Pick<Report, 'status' | 'gates'> {
  const { settings, design, systems, unmeasured, pairs } = table
  const runs = systems.flatMap((system) => system.runs)
  const progress = progressOf(table)
  const gates = gatesOf({
    settings,
    questions: design.questions.size,
    runs,
    unmeasured,
    unpaired: pairs?.unpaired ?? 0,
    progress,
    isBlind,
  })
  return { status: gates.every((gate) => gate.passed) ? 'official' : 'preview', gates }
}

/** `resampled` spares the work of finding again the intervals that it holds, and is brought up to date. */
export function reportFrom(
  card: Scorecard,
  contest: Contest = contestOf(card),
  resampled: Resampled = { known: new Map() },
): Report {
  const { view } = card
  const { settings, design, systems, exposures } = view.table
  const { status, gates } = standingIn(view.table, view.isBlind)
  const scales = card.metrics.filter(({ isScale }) => isScale).map(({ id, min, max }) => ({ id, min, max }))
  const checks = settings.rubric.checks.map(({ id, options }) => ({ id, options }))
  return {
    format: 1,
    study: settings.name,
    status,
    ...(view.isBlind && { blind: true }),
    rank_by: settings.official.rank_by,
    questions: design.questions.size,
    clusters: design.clusters,
    ...(settings.review.sample && {
      sample: { clusters: sum(design.inSample), of: design.clusters },
      sampled_questions: design.clusterAt.filter((cluster) => design.inSample[cluster]).length,
      estimates: correctionsOf(card, contest),
    }),
    ...(scales.length > 0 && { scales }),
    ...(checks.length > 0 && { checks }),
    gates,
    ...scoreSystems(card, contest, update(contest, resampled), status === 'official'),
    agreement: agreementOf(view),
    blinding: measuredBlinding(view),
    judges: auditJudges(view),
    ...(view.table.pairs && { preferences: preferencesOf(view) }),
    contamination: exposures.map(({ id, exposed, unexposed }) => ({
      id,
      exposed,
      unexposed: systems.map((system, at) => ({ id: system.id, metrics: valuesOf(card, system, unexposed[at]!) })),
    })),
  }
}

export const reportOf = (study: Study, version: ScorerVersion = SCORER): Report =>
  reportFrom(scorecardOf(viewOf(tabulate(study, version).table)))
