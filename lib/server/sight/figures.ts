import type { ExportChoices } from '../../contracts/pages'
import type { JudgeCell } from '../../contracts/studies'
import { groupsOf } from '../../domain/checks'
import { ensure, unique } from '../../domain/collections'
import type { DecidedAnswer } from '../../domain/final-labels'
import { trialsOf } from '../../domain/judges/trials'
import { perMetric, type Metric } from '../../domain/metrics'
import { mostDisputed } from '../../domain/most-disputed'
import { ratio } from '../../domain/numbers'
import type { Permission } from '../../domain/permissions'
import { analyse, type Analysis } from '../../domain/report'
import type { Report } from '../../domain/report-schema'
import { reviewerCare, type Care } from '../../domain/reviewer-care'
import { contestOf, type Contest } from '../../domain/scoring/head-to-head'
import { hasStrictPass, tallyAnswer } from '../../domain/scoring/tally'
import type { Settings } from '../../domain/settings'
import { isFailed, type Study } from '../../domain/study'
import { REFUSED } from '../../present/judge-tables'
import type { Actor } from '../access/actor'
import { takeSnapshot } from '../access/snapshot'
import { heavy } from '../jobs/heavy'
import { asStudy } from '../store/stored-study'
import { withheldSets, withoutReviews } from './withheld'

/** A system's twin sets, and each one's part in each metric: NaN where it has none. */
interface Scores {
  sets: Int32Array
  parts: Record<Metric, Float64Array>
}

/** All that the pages show of a study's labels as a whole. It is small enough to keep, which the study is not. */
export interface Figures {
  at: string
  answers: number
  /** How many of the caller's reviews are left out. */
  withheld: number
  settings: Settings
  report: Report
  contest: Contest
  disputed: ReturnType<typeof mostDisputed>
  care: Care[]
  choices: Omit<ExportChoices, 'unblinds'>
  scores: Map<string, Scores>
  /** The twin sets behind each cell of each judge's confusion matrices. */
  cells: Map<string, number[]>
}

type SetOf = (answer: DecidedAnswer) => number

const cellKey = ({ judge, group, truth, label }: JudgeCell): string => JSON.stringify([judge, group, truth, label])

export const setsInCell = ({ cells }: Figures, cell: JudgeCell): number[] => cells.get(cellKey(cell)) ?? []

function cellsOf(decided: DecidedAnswer[], setOf: SetOf): Figures['cells'] {
  const cells: Figures['cells'] = new Map()
  for (const [judge, groups] of trialsOf(decided))
    for (const [group, trials] of groups)
      for (const { truth, label = REFUSED, answer } of trials)
        ensure(cells, cellKey({ judge, group, truth, label }), () => []).push(setOf(answer))
  return new Map(Array.from(cells, ([key, sets]) => [key, unique(sets)]))
}

function scoresOf({ study, cards }: Analysis, setOf: SetOf): Figures['scores'] {
  const strictPass = hasStrictPass(study)
  return new Map(
    cards.map(({ system, answers }) => {
      const tallies = answers.map(({ decisions, answer }) =>
        tallyAnswer(decisions, isFailed(answer), study.settings.rubric, strictPass),
      )
      const parts = perMetric((metric) =>
        Float64Array.from(tallies, ({ [metric]: { open, earned, possible } }) =>
          open ? NaN : (ratio(earned, possible) ?? NaN),
        ),
      )
      return [system, { sets: Int32Array.from(answers, setOf), parts }]
    }),
  )
}

function choicesOf({ settings: { rubric }, questions, answers }: Study): Figures['choices'] {
  const isAsked: Record<string, boolean> = {
    facts: questions.some(({ facts }) => facts.length > 0),
    safety: rubric.safety,
    citations: rubric.citations && answers.some(({ citations }) => citations.length > 0),
  }
  return {
    systems: unique(answers.map(({ system }) => system)).sort(),
    tags: unique(questions.flatMap(({ tags }) => tags)).sort(),
    groups: groupsOf(rubric).filter((group) => isAsked[group] ?? true),
  }
}

export const workOutFigures = heavy(
  'workOutFigures',
  async (actor: Actor, name: string, permission: Permission, withholds: boolean): Promise<Figures> => {
    const { stored, found } = await takeSnapshot(actor, name, permission, async (scope) => ({
      at: new Date().toISOString(),
      memberId: scope.member?.id ?? 0,
      withheld: withholds ? await withheldSets(scope) : new Set<number>(),
    }))
    const analysis = analyse(asStudy(withholds ? withoutReviews(stored, found.memberId, found.withheld) : stored))
    const sets = new Map(stored.answers.map(({ answer, set }) => [answer, set.id]))
    const setOf: SetOf = ({ answer }) => sets.get(answer)!
    return {
      at: found.at,
      answers: stored.answers.length,
      withheld: found.withheld.size,
      settings: stored.settings,
      report: analysis.report,
      contest: contestOf(analysis),
      disputed: mostDisputed(analysis.decided),
      care: reviewerCare(analysis.decided),
      choices: choicesOf(analysis.study),
      scores: scoresOf(analysis, setOf),
      cells: cellsOf(analysis.decided, setOf),
    }
  },
)
