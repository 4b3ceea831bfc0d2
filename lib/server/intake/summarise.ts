import type { ImportSummary } from '../../contracts/imports'
import { wantsSample } from '../../domain/budget'
import { unique } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { factsWanted, type Settings } from '../../domain/settings'
import { clusterOf, type Question } from '../../domain/study'
import { describeLeftOut } from '../../folder/private'
import type { Counts } from './count-plan'
import { differencesOf, type ImportRequest, type ReadFiles } from './read-files'
import type { CarriedHistory } from './write-people'

interface Findings {
  created: boolean
  settings: Settings
  history: CarriedHistory
  /** All that the study will have. */
  questions: Question[]
  counts: Counts
  changes: string[]
  notes: string[]
}

export function summarise(request: ImportRequest, read: ReadFiles, findings: Findings): ImportSummary {
  const { created, settings, history, questions, changes } = findings
  const { awaited, ...counts } = findings.counts
  const notes = [...read.notes, ...describeLeftOut(unique(read.leftOut).sort()), ...findings.notes]
  if (created && settings.rubric.citations && counts.citations === 0 && counts.added.answers > 0)
    notes.push(
      'No answer cites a source, so none can earn a strict pass. If they were not meant to, turn citations off in the rubric before review begins.',
    )
  const review_seconds = Math.round(counts.review_seconds)
  return {
    study: read.name,
    created,
    changed:
      created ||
      changes.length + sum(Object.values(counts.added)) + history.retired.length + history.amendments.length > 0,
    dry_run: !!request.dryRun,
    changes,
    unread: read.unread,
    notes,
    differences: differencesOf(read),
    suggests_sample: !settings.review.sample && wantsSample(review_seconds, new Set(questions.map(clusterOf)).size),
    ...counts,
    review_seconds,
    doubtful: counts.doubtful.sort(),
    lone_system: awaited.length === 1,
    without_facts: factsWanted(settings, counts.without_facts, questions.length),
  }
}
