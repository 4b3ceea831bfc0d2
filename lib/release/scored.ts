// All that a release knows of the scorer.
import type { StudyEvent } from '../domain/events'
import { Tabulator } from '../domain/outcomes/build'
import { viewOf } from '../domain/outcomes/view'
import { reportFrom } from '../domain/report'
import type { Report } from '../domain/report-schema'
import type { ScorerVersion } from '../domain/scorer'
import { scorecardOf } from '../domain/scoring/scorecard'
import type { Settings } from '../domain/settings'
import type { Run, Study } from '../domain/study'
import { finalLabels, reasonsIn, type FinalLabels } from './final-labels'
import type { Labelled } from './history'
import { countLaterLabels, laterSubmissions } from './later-labels'
import { addWork, noWork, type Work } from './work'

export interface Scored {
  settings: Settings
  runs: Run[]
  report: Report
  work: Work
  laterLabels: number
  hasHumanLabels: boolean
  labels: () => FinalLabels
}

const hasHumanLabels = ({ reviews, adjudications, preferences = [] }: Study): boolean =>
  adjudications.length > 0 || [reviews, preferences].some((rows) => rows.some(({ kind }) => kind === 'human'))

/** Takes a study a part at a time. `events` are all of the study's, and each part has some of those. */
export class Scoring {
  private readonly tabulator: Tabulator
  private readonly later: Set<StudyEvent>
  private readonly work = noWork()
  private readonly reasons: FinalLabels['reasons'][] = []
  private laterLabels = 0
  private hasHumanLabels = false

  constructor(
    private readonly settings: Settings,
    version: ScorerVersion,
    events: StudyEvent[],
  ) {
    this.tabulator = new Tabulator(settings, version)
    this.later = laterSubmissions(events)
  }

  add(part: Labelled): this {
    this.tabulator.add(part.study)
    addWork(this.work, part.study)
    this.laterLabels += countLaterLabels(part, this.later)
    this.reasons.push(reasonsIn(part))
    this.hasHumanLabels ||= hasHumanLabels(part.study)
    return this
  }

  /** Takes the runs that have a row. */
  finish(listed: Run[]): Scored {
    const { settings, work, laterLabels } = this
    const tabulated = this.tabulator.finish(listed)
    const view = viewOf(tabulated.table)
    return {
      ...{
        settings,
        runs: tabulated.runs,
        report: reportFrom(scorecardOf(view)),
        work,
        laterLabels,
        hasHumanLabels: this.hasHumanLabels,
      },
      labels: () => finalLabels(tabulated, view, this.reasons.flat()),
    }
  }
}

export const scoreWhole = (whole: Labelled, version: ScorerVersion): Scored =>
  new Scoring(whole.study.settings, version, whole.events).add(whole).finish(whole.study.runs)
