import { canonical } from '../domain/collections'
import type { Report, Results } from '../domain/report-schema'
import { SCORERS } from '../domain/scorer'
import { titleOf } from '../domain/study'
import { bytesOf, sha256, type Files } from '../folder/files'
import type { Chronicle } from '../folder/write'
import type { Heading } from './manifest'
import { layOut, outline, type Block, type Templates } from './render'
import type { Scored } from './scored'
import { TEMPLATES } from './templates'
import { failingGates as gateList } from './templates/limits'
import { resultsAlone } from './templates/results'
import { words as currentWords } from './templates/words'
import { accessView } from './view/access'
import { breakdownsView, tablesView } from './view/breakdowns'
import { conditionsView, failingGates } from './view/conditions'
import { lineageView, movesView, type Lineage } from './view/lineage'
import { day, type Words } from './view/parts'
import { resultsView } from './view/results'
import { reviewView } from './view/review'
import { sampleView } from './view/sample'

export const templatesHash = (templates: Templates): string => sha256(canonical(templates))

/** `RELEASE.md` and `index.html`, from one outline. */
export function releasePages(
  templates: Templates,
  head: Heading,
  scored: Scored,
  history: Chronicle,
  lineage: Lineage,
): Files {
  const { settings, report } = scored
  const words: Words = JSON.parse(templates['words.json']!)
  const [from, to] = [head.first_review_at, head.last_label_at].map((date) => date && day(date))
  const { bootstrapUpTo, signFlipUpTo } = SCORERS[head.scorer.version]
  const blocks = outline(templates, 'page', {
    title: titleOf(settings),
    release: head.release,
    frozen: day(head.frozen_at),
    reviewed: from && { from, to, one_day: from === to },
    method: { bootstrap: report.clusters <= bootstrapUpTo, sign_flip: report.clusters <= signFlipUpTo },
    results: resultsView(report, words),
    sample: sampleView(scored, history.events, words),
    lineage: lineageView(head, report, history, lineage, words),
    breakdowns: breakdownsView(report, settings.composite, words),
    conditions: conditionsView(scored, history.events, words),
    review: reviewView(scored, history.events, words),
    access: accessView(scored, history.events, words),
  })
  return new Map([
    ['RELEASE.md', bytesOf(layOut(templates, 'markdown', blocks))],
    ['index.html', bytesOf(layOut(templates, 'html', blocks))],
  ])
}

/** A part of today's pages, for use outside a release. */
const part = (template: string, view: object): Block[] =>
  outline({ ...TEMPLATES, 'part.mustache': template }, 'part', view)

export const resultsMarkdown = (report: Results): string =>
  layOut(
    TEMPLATES,
    'markdown',
    part(resultsAlone, {
      results: resultsView(report, currentWords),
      breakdowns: tablesView(report, null, currentWords, Infinity),
    }),
  )

export const failingGateLines = (report: Report): string[] =>
  part(gateList, { failing: failingGates(report, currentWords) }).flatMap(({ rows }) => rows.flat())

/** Everything a reader of the results table would see move between two reports. */
export function changesBetween(before: Report, after: Report): { head: string[]; rows: string[][] } {
  const [table] = part('{{> moves}}', { moves: movesView(before, after, currentWords) })
  return { head: table?.cells ?? [], rows: table?.rows ?? [] }
}
