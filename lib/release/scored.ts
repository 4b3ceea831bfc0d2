// All that a release knows of the scorer.
import type { StudyEvent } from '../domain/events'
import { Tabulator } from '../domain/outcomes/build'
import { viewOf } from '../domain/outcomes/view'
import { reportFrom } from '../domain/report'
import type { Report } from '../domain/report-schema'
import type { ScorerVersion } from '../domain/scorer'
import { scorecardOf } from '../domain/scoring/scorecard'
import type { Settings } from '../domain/settings'
import type { Run } from '../domain/study'
import type { Labelled } from './history'
import { countLaterLabels, laterSubmissions } from './later-labels'
import { addWork, noWork, type Work } from './work'

export interface Scored {
  settings: Settings
  runs: Run[]
  report: Report
  work: Work
  laterLabels: number
}

/** Takes a study a part at a time. `events` are all of the study's, and each part has some of those. */
export class Scoring {
  private readonly tabulator: Tabulator
  private readonly later: Set<StudyEvent>
  private readonly work = noWork()
  private laterLabels = 0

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
    return this
  }

  /** Takes the runs that have a row. */
  finish(listed: Run[]): Scored {
    const { settings, work, laterLabels } = this
    const { table, runs } = this.tabulator.finish(listed)
    return { settings, runs, report: reportFrom(scorecardOf(viewOf(table))), work, laterLabels }
  }
}
