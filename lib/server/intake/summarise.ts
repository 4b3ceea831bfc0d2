import type { ImportSummary } from '../../contracts/imports'
import { wantsSample } from '../../domain/budget'
import { unique } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { factsWanted, type Settings } from '../../domain/settings'
import { clusterOf, type Question } from '../../domain/study'
import { describeLeftOut } from '../../folder/private'
import { listOf } from '../../present/wording'
import type { Counts } from './count-plan'
import { differencesOf, type ImportRequest, type ReadFiles } from './read-files'
import type { CarriedHistory } from './write-people'

interface Findings {
  created: boolean
  settings: Settings
  history: CarriedHistory
  /** All that the study will have. */
  questions: Question[]
  /** The systems that it had before. */
  known: string[]
  counts: Counts
  changes: string[]
  notes: string[]
}

/** A misspelt name, or a sheet's row of totals, would be a system that keeps the study from being official. */
function describeUnanswered({ folder }: ReadFiles, known: string[]): string[] {
  const systems = new Set([...known, ...folder.answers.map(({ system }) => system)])
  const unanswered = unique(folder.runs.map(({ system }) => system)).filter((system) => !systems.has(system))
  if (systems.size === 0 || unanswered.length === 0) return []
  return [
    `The run records name ${listOf(unanswered)}, with no answers. Each name there counts as a system, so check for a misspelling or a row of totals. A system can be withdrawn in Settings.`,
  ]
}

export function summarise(request: ImportRequest, read: ReadFiles, findings: Findings): ImportSummary {
  const { created, settings, history, questions, changes } = findings
  const { awaited, ...counts } = findings.counts
  const notes = [...read.notes, ...describeLeftOut(unique(read.leftOut).sort()), ...findings.notes]
  notes.push(...describeUnanswered(read, findings.known))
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
