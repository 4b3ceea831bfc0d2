import { duration, listOf, plural } from '../present/wording'
import type { ImportSummary } from './imports'

const WOULD: Record<string, string> = { Added: 'Would add', Changed: 'Would change', Replaced: 'Would replace' }

/** An import's summary in words, for the page and the command line. */
export function describeImport(summary: ImportSummary): { headline: string; details: string[] } {
  const { added, study } = summary
  const unread = summary.unread.length
    ? [`Not imported, as neither name nor columns say what it holds: ${listOf(summary.unread)}.`]
    : []
  if (!summary.changed) return { headline: `${study} already holds all of this. Nothing changed.`, details: unread }
  const counts: [number, string][] = [
    [added.questions, 'question'],
    [added.answers, 'answer'],
    [added.runs, 'run record'],
    [added.reviews, 'human review'],
    [added.judge_reviews, 'judge’s review'],
    [added.adjudications, 'adjudication'],
  ]
  const what = listOf(
    counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun)),
    10,
  )
  const verb = summary.dry_run
    ? summary.created
      ? 'Would create'
      : 'Would add to'
    : summary.created
      ? 'Created'
      : 'Added to'
  const details = [
    ...unread,
    ...summary.changes.map((change) =>
      summary.dry_run ? change.replace(/^\w+/, (verb) => WOULD[verb] ?? verb) : change,
    ),
    summary.retired.answers &&
      `Kept as retired: ${plural(summary.retired.answers, 'answer')} and ${plural(summary.retired.judge_reviews, 'judge’s review')}. Unchanged in text, with labels intact: ${plural(summary.unchanged_text, 'answer')}.`,
    summary.systems.length &&
      `${plural(summary.systems.length, 'system')} (${listOf(summary.systems)}), at seed${summary.seeds.length > 1 ? 's' : ''} ${listOf(summary.seeds)}.`,
    ...summary.notes,
    summary.without_facts &&
      `${plural(summary.without_facts, 'question has', 'questions have')} no facts. Write them on the Questions page, or import a facts file, before review begins.`,
    summary.gaps &&
      `${plural(summary.gaps, 'answer is', 'answers are')} missing: not every run answers every question.`,
    summary.failed && `${plural(summary.failed, 'answer has', 'answers have')} no text, and will count as failed.`,
    summary.twins &&
      `${plural(summary.twins, 'answer is the twin', 'answers are twins')} of another, and will share its reviews.`,
    summary.citations && `${plural(summary.citations, 'citation')}.`,
    summary.masks && `${plural(summary.masks, 'name')} hidden from reviewers.`,
    summary.doubtful.length &&
      `Left in view, for an owner to decide on the overview: ${listOf(summary.doubtful.map((word) => `“${word}”`))}.`,
    summary.reviews_wanted &&
      `${plural(summary.reviews_wanted, 'review')} to do, roughly ${duration(summary.review_seconds)} of reading in all.`,
    summary.lone_system &&
      'All that is left to review comes from one system, so reviewers can infer which. A release will say so.',
  ]
  return {
    headline: `${verb} ${study}${what && `: ${what}`}.`,
    details: details.filter((detail) => typeof detail === 'string'),
  }
}
