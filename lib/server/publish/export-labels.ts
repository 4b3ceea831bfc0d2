import type { Download, Input } from '../../contracts/routes'
import { opinionsOn } from '../../domain/final-labels'
import { Problem } from '../../domain/problem'
import type { Study } from '../../domain/study'
import { bytesOf } from '../../folder/files'
import { chosenAnswers, isCheckNamed, labelSet, type LabelSet, type Tidy } from '../../present/label-sets'
import { tidyPreferences } from '../../present/tidy-preferences'
import { resultSheets, tidyResults } from '../../present/tidy-results'
import { resultsMarkdown } from '../../release/pages'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { heavy } from '../jobs/heavy'
import { readReport } from '../sight/report'
import { keepsSeed, withoutSeed } from '../sight/seed'
import { asStudy } from '../store/stored-study'
import { recordExport } from './export-study'
import * as formats from './tidy-formats'

function labelTable(study: Study, set: LabelSet, input: Input<'exportLabels'>): Tidy {
  const { system, tag, check } = input
  if ((system ?? tag) && chosenAnswers(study, input).length === 0)
    throw new Problem(
      'invalid',
      `No answer has ${[system && `the system "${system}"`, tag && `the tag "${tag}"`].filter(Boolean).join(' and ')}.`,
    )

  const consider = check && opinionsOn(study)
  if (consider && !study.answers.some((answer) => consider(answer).checks.some((one) => isCheckNamed(one, check))))
    throw new Problem(
      'invalid',
      `No answer has the check "${check}". Name one such as safety or fact:f1, or a group: facts or citations.`,
    )
  return labelSet(study, set, input)
}

function preferenceTable(study: Study, input: Input<'exportLabels'>): Tidy {
  const table = tidyPreferences(study, input)
  const rows = [...table.rows]
  if (rows.length === 0)
    throw new Problem(
      'invalid',
      (input.system ?? input.tag ?? input.check)
        ? 'No preference has that system, tag and check.'
        : 'The study has no preferences yet.',
    )
  return { ...table, rows }
}

export const exportLabels = heavy(
  'exportLabels',
  async (actor: Actor, input: Input<'exportLabels'>): Promise<Download> => {
    const { name, set, format } = input
    const { stored, found } = await takeSnapshot(actor, name, 'export', (scope) => keepsSeed(scope, {}))
    const study = withoutSeed(asStudy(stored), found)
    const table = set === 'preferences' ? preferenceTable(study, input) : labelTable(study, set, input)
    const body = await formats[format](table, actor.via)
    await writeStudy(actor, name, 'export', (scope) => recordExport(scope, input))
    return { filename: `${name}-${set}.${format}`, body }
  },
)

export async function exportResults(actor: Actor, { name, format }: Input<'exportResults'>): Promise<Download> {
  const report = await readReport(actor, { name }, actor.via === 'token')
  const write = {
    md: () => [bytesOf(resultsMarkdown(report))],
    csv: () => formats.csv(tidyResults(report), actor.via),
    xlsx: () => formats.workbook(resultSheets(report)),
  }
  return { filename: `${name}-results.${format}`, body: await write[format]() }
}
