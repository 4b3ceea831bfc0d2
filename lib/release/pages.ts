import type { Analysis } from '../domain/report'
import type { Report, Results } from '../domain/report-schema'
import { titleOf } from '../domain/study'
import { bytesOf, type Files } from '../folder/files'
import type { History } from '../folder/write'
import { changesBetween } from '../present/report-changes'
import { isRanked } from '../present/results-table'
import { plural } from '../present/wording'
import { day, heading, paragraph, sentence, table, type Block } from './document'
import { toHtml } from './html'
import type { Heading } from './manifest'
import { toMarkdown } from './markdown'
import { breakdowns, judgeAudits } from './sections/breakdowns'
import { definitions, heldEqual, limitations } from './sections/conditions'
import { results, summary } from './sections/findings'
import { amendments, howReviewed } from './sections/review'

/** `verify` writes a release's pages again and compares them. New text takes a new number, and the old text stays for the old. */
export const WORDING = 1

function opening(head: Heading, report: Report): Block[] {
  const failing = report.gates.filter((gate) => !gate.passed).length
  const [first, last] = [head.first_review_at, head.last_label_at].map((date) => date && day(date))
  return paragraph(
    `Status: ${report.status}.`,
    failing
      ? `It fails ${plural(failing, 'gate')} of ${report.gates.length}, and is not a ranking.`
      : `It passes all ${report.gates.length} gates.`,
    first && (first === last ? `Reviewed on ${first}.` : `Reviewed from ${first} to ${last}.`),
    `Frozen on ${day(head.frozen_at)}.`,
  )
}

function correction({ supersedes }: Heading, report: Report, superseded: Report | undefined): Block[] {
  if (!supersedes || !superseded) return []
  const changes = changesBetween(superseded, report)
  return [
    heading(`Changes since ${supersedes.release}`),
    ...paragraph(
      `This release supersedes ${supersedes.release}, whose digest is ${supersedes.digest}.`,
      `Reason: ${sentence(supersedes.reason)}`,
    ),
    ...(changes.rows.length ? [table(changes)] : paragraph('No figure in the results table moved.')),
  ]
}

const verification: Block[] = [
  heading('Check it yourself'),
  ...paragraph(
    'With Second Read installed, run this in the release’s folder. It needs no server or network. It checks every file against the manifest, and computes the figures and the status again from the labels.',
  ),
  { type: 'command', text: 'secondread verify .' },
  ...paragraph(
    'It prints the release’s digest, the SHA-256 of manifest.json. Compare that with the digest that the owner published, or pass it with --digest: only the digest shows that this is the release they froze.',
  ),
]

export const resultsMarkdown = (report: Results): string =>
  toMarkdown([
    ...paragraph(`Status: ${report.status}.`, !isRanked(report) && 'The order is descriptive, not a ranking.'),
    ...results(report),
  ])

/** `RELEASE.md` and `index.html`, from one list of blocks. */
export function releasePages(head: Heading, analysis: Analysis, history: History, superseded?: Report): Files {
  const { report, study } = analysis
  const title = `${titleOf(study.settings)}: ${head.release}`
  const blocks: Block[] = [
    { type: 'title', text: title },
    ...opening(head, report),
    ...summary(report, study.settings),
    ...results(report),
    ...correction(head, report, superseded),
    ...breakdowns(report, study.settings),
    ...heldEqual(analysis),
    ...howReviewed(analysis, history.events),
    ...judgeAudits(report),
    ...amendments(history.amendments),
    ...limitations(analysis, history.events),
    ...definitions(analysis),
    ...verification,
  ]
  return new Map([
    ['RELEASE.md', bytesOf(toMarkdown(blocks))],
    ['index.html', bytesOf(toHtml(title, blocks))],
  ])
}
