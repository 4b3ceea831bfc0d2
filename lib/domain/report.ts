import { agreementOf } from './agreement'
import { groupBy } from './collections'
import { blindCount, decideStudy, isSound, votesOn, type DecidedAnswer, type Decision, type Vote } from './final-labels'
import { blindNeeded, gatesOf, lacks, type Subject } from './gates'
import { auditJudges } from './judges/audit'
import { measuredBlinding } from './measured-blinding'
import type { Report } from './report-schema'
import { SCORER, SCORERS, type ScorerVersion } from './scorer'
import { designOf, scorecardsOf, valuesOf, type Design, type Scorecard } from './scoring/scorecard'
import { scoreSystems } from './scoring/systems'
import { isFailed, runKey, type Study } from './study'

/** The report, with the working behind it. */
export interface Analysis {
  study: Study
  design: Design
  cards: Scorecard[]
  decided: DecidedAnswer[]
  report: Report
}

const contaminationOf = (cards: Scorecard[]): Report['contamination'] =>
  cards.flatMap(({ system, slices }) => {
    const [exposed, rest] = [slices.get('exposed'), slices.get('unexposed')]
    if (!exposed || !rest) return []
    const unexposed = cards.map((card) => ({ id: card.system, metrics: valuesOf(card, rest) }))
    return { id: system, exposed: exposed.length, unexposed }
  })

function subjectOf({ settings, questions, answers }: Study, cards: Scorecard[], decided: DecidedAnswer[]): Subject {
  const reviewable = decided.filter(({ answer }) => !isFailed(answer))
  const having = (test: (decision: Decision, humans: Vote[]) => unknown): DecidedAnswer[] =>
    decided.filter(({ decisions, humans }) => decisions.some((one) => test(one, humans)))
  const disputed = having(
    ({ by, ruling, check }, humans) =>
      by === 'open' && !ruling && votesOn(check, humans).length >= settings.review.reviewers,
  )
  const rows = groupBy(answers, runKey)
  return {
    settings,
    questions: questions.length,
    runs: cards.flatMap(({ runs }) => runs.map((run) => ({ run, answers: rows.get(runKey(run))?.length ?? 0 }))),
    unmeasured: settings.official.measured.map(
      (field) => reviewable.filter(({ answer }) => lacks(answer, field)).length,
    ),
    progress: {
      reviewable: reviewable.length,
      reviewed: reviewable.filter(({ humans }) => blindCount(humans) >= blindNeeded(settings)).length,
      hasSighted: decided.some(({ humans }) => humans.some((review) => !review.blind)),
      disputed: disputed.length,
      disputesHaveTwins: disputed.some(({ humans }) => humans[0]!.copied),
      sentBack: having(({ by, ruling }) => by === 'open' && ruling).length,
      unsound: having(({ by, ruling }, humans) => by === 'humans' && ruling && !isSound(ruling, humans)).length,
    },
  }
}

export function analyse(study: Study, version: ScorerVersion = SCORER): Analysis {
  const { settings } = study
  const design = designOf(study)
  const cards = scorecardsOf(study, design, decideStudy(study))
  const decided = cards.flatMap((card) => card.answers)
  const gates = gatesOf(subjectOf(study, cards, decided))
  const isOfficial = gates.every((gate) => gate.passed)
  const report: Report = {
    format: 1,
    study: settings.name,
    status: isOfficial ? 'official' : 'preview',
    rank_by: settings.official.rank_by,
    questions: design.questions.length,
    clusters: design.clusters,
    gates,
    ...scoreSystems(study, design, cards, isOfficial, SCORERS[version]),
    agreement: agreementOf(decided, settings.rubric),
    blinding: measuredBlinding(decided, cards.length),
    judges: auditJudges(study, design, decided),
    contamination: contaminationOf(cards),
  }
  return { study, design, cards, decided, report }
}

export const reportOf = (study: Study, version: ScorerVersion = SCORER): Report => analyse(study, version).report
