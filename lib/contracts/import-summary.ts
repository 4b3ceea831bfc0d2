import { count } from '../domain/number-text'
import { isRemoval } from '../domain/text/decisions'
import { SUGGESTION } from '../present/sample'
import { duration, listOf, plural } from '../present/wording'
import type { ImportSummary } from './imports'

const WOULD: Record<string, string> = { Added: 'Would add', Changed: 'Would change', Replaced: 'Would replace' }

const quoted = (lines: string[]): string =>
  listOf(lines.map((line) => `“${line.length > 120 ? `${line.slice(0, 120)}…` : line}”`)) || 'nothing'

/** For the command line. The page sets them side by side. */
export const describeDifferences = ({ differences }: ImportSummary): string[] =>
  differences.first.map(
    ({ question, field, study, files, stands }) =>
      `${question}, ${field}: the study has ${quoted(study)}, and the files ${quoted(files)}. The ${stands === 'study' ? 'study’s' : 'files’'} stands.`,
  )

function describeRetired({ retired, kept_reviews, unchanged_text }: ImportSummary): (string | 0)[] {
  const rows = [
    plural(retired.answers, 'answer'),
    plural(retired.reviews, 'human review'),
    plural(retired.judge_reviews, 'judge’s review'),
    ...(retired.preferences ? [plural(retired.preferences, 'preference')] : []),
  ]
  return [
    retired.answers && `Retired, which is kept but no longer counts: ${listOf(rows)}.`,
    retired.not_brought &&
      `A run is replaced whole: the files do not have ${plural(retired.not_brought, 'answer')} of these, which will be missing.`,
    unchanged_text &&
      `Unchanged in text, with labels intact: ${plural(unchanged_text, 'answer')}, with ${plural(kept_reviews, 'human review')}.`,
  ]
}

const sideBySide = ({ pair_reviews_wanted: pairs, reviews_wanted: all }: ImportSummary): string =>
  pairs === 0 ? '' : pairs === all ? ', side by side' : `, ${count(pairs)} of them side by side`

/** An import's summary in words, for the page and the command line. */
export function describeImport(summary: ImportSummary): { headline: string; details: string[] } {
  const words = summary.doubtful.filter((entry) => !isRemoval(entry))
  const removals = summary.doubtful.length - words.length
  const { added, study } = summary
  const unread = summary.unread.length
    ? [`Not imported, as neither name nor columns say what it holds: ${listOf(summary.unread)}.`]
    : []
  const kept = summary.differences.study
    ? [`The study keeps its own version of ${plural(summary.differences.study, 'question')}, where the files differ.`]
    : []
  if (!summary.changed) {
    const details = [...unread, ...kept, ...summary.notes]
    const holds = details.length > 0 ? `There is nothing to add to ${study}` : `${study} already holds all of this`
    return { headline: `${holds}. Nothing changed.`, details }
  }
  const counts: [number, string][] = [
    [added.questions, 'question'],
    [added.answers, 'answer'],
    [added.runs, 'run record'],
    [added.reviews, 'human review'],
    [added.judge_reviews, 'judge’s review'],
    [added.adjudications, 'adjudication'],
    [added.pairs, 'pair'],
    [added.preferences, 'preference'],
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
    ...kept,
    ...describeRetired(summary),
    summary.systems.length &&
      `${plural(summary.systems.length, 'system')} (${listOf(summary.systems)}), at seed${summary.seeds.length > 1 ? 's' : ''} ${listOf(summary.seeds)}.`,
    ...summary.notes,
    summary.without_facts &&
      !summary.pair_reviews_wanted &&
      `${plural(summary.without_facts, 'question has', 'questions have')} no facts. Write them on the Questions page, or import a facts file, before review begins.`,
    summary.gaps &&
      `${plural(summary.gaps, 'answer is', 'answers are')} missing: not every run answers every question.`,
    summary.failed && `${plural(summary.failed, 'answer has', 'answers have')} no text, and will count as failed.`,
    summary.twins &&
      `${plural(summary.twins, 'answer is the twin', 'answers are twins')} of another, and will share its reviews.`,
    summary.citations && `${plural(summary.citations, 'citation')}.`,
    summary.masks && `${plural(summary.masks, 'name')} hidden from reviewers.`,
    words.length &&
      `Left in view, for an owner to decide on the overview: ${listOf(words.map((word) => `“${word}”`))}.`,
    removals > 0 &&
      `${plural(removals, 'text')} that only a lone reasoning tag marks will be left out, unless an owner decides otherwise on the overview.`,
    summary.reviews_wanted &&
      `${plural(summary.reviews_wanted, 'review')} to do${sideBySide(summary)}, roughly ${duration(summary.review_seconds)} of reading in all.`,
    summary.suggests_sample && SUGGESTION,
    summary.lone_system &&
      'All that is left to review comes from one system, so reviewers can infer which. A release will say so.',
  ]
  return {
    headline: `${verb} ${study}${what && `: ${what}`}.`,
    details: details.filter((detail) => typeof detail === 'string'),
  }
}
