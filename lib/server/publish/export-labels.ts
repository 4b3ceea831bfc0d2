import type { Download, Input } from '../../contracts/routes'
import { indexBy } from '../../domain/collections'
import { deciderFor, opinionsOn, type DecidedAnswer } from '../../domain/final-labels'
import { decidedIn, isContested, namesIn } from '../../domain/outcomes/decided'
import { viewOf } from '../../domain/outcomes/view'
import { Problem } from '../../domain/problem'
import type { Answer, Study } from '../../domain/study'
import { bytesOf } from '../../folder/files'
import { chosenAnswers, isCheckNamed, labelSet, type LabelSet, type Tidy } from '../../present/label-sets'
import { tidyPreferences } from '../../present/tidy-preferences'
import { resultSheets, tidyResults } from '../../present/tidy-results'
import { resultsMarkdown } from '../../release/pages'
import type { Actor } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { db } from '../db/database'
import { heavy } from '../jobs/heavy'
import { currentOutcomes } from '../sight/outcomes'
import { readReport } from '../sight/report'
import { keepsSeed, withoutSeed } from '../sight/seed'
import { readReadings } from '../store/load-study'
import type { KeptOutcomes } from '../store/outcomes'
import { shapeOf } from '../store/shape'
import { asStudy } from '../store/stored-study'
import { recordExport } from './record-export'
import * as formats from './tidy-formats'

type Request = Input<'exportLabels'>

function labelTable(study: Study, set: LabelSet, input: Request, decide?: (answer: Answer) => DecidedAnswer): Tidy {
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
  return labelSet(study, set, input, decide)
}

function preferenceTable(study: Study, input: Request): Tidy {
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

async function download(actor: Actor, input: Request, table: Tidy): Promise<Download> {
  const { name, set, format } = input
  const body = await formats[format](table, actor.via)
  await writeStudy(actor, name, 'export', (scope) => recordExport(scope, input))
  return { filename: `${name}-${set}.${format}`, body }
}

const exportRows = heavy('exportRows', async (actor: Actor, input: Request): Promise<Download> => {
  const { stored, found } = await takeSnapshot(actor, input.name, 'export', (scope) => keepsSeed(scope, {}))
  const study = withoutSeed(asStudy(stored), found)
  return download(
    actor,
    input,
    input.set === 'preferences' ? preferenceTable(study, input) : labelTable(study, input.set, input),
  )
})

/** Reads no reviews but those of contested answers. Gives nothing if the study has been reshaped since the table. */
const exportFinal = heavy(
  'exportFinal',
  async (
    actor: Actor,
    input: Request,
    { table, sets, event }: Pick<KeptOutcomes, 'table' | 'sets' | 'event'>,
  ): Promise<Download | undefined> => {
    const contested = new Set(sets.filter((_, row) => isContested(table, row)))
    const studyId = await readStudy(actor, input.name, 'export', async ({ study }) => study.id)
    const [readings, { stored, found }] = await Promise.all([
      readReadings(db(), studyId).then((rows) => new Map(rows)),
      takeSnapshot(
        actor,
        input.name,
        'export',
        async (scope) => ({ isSeedKept: await keepsSeed(scope, {}), shape: await shapeOf(scope) }),
        { choose: async () => [...contested] },
      ),
    ])
    if (found.shape > event) return undefined
    const study = withoutSeed(asStudy(stored), found.isSeedKept)
    const answers = namesIn(table).map((name, row) => ({ row, ...name, ...readings.get(sets[row]!)! }))
    const [view, questions, decideWhole] = [viewOf(table), indexBy(study.questions, ({ id }) => id), deciderFor(study)]
    function decide(answer: Answer): DecidedAnswer {
      const row = answer.row as number
      return contested.has(sets[row]!)
        ? decideWhole(answer)
        : decidedIn(view, row, questions.get(answer.question)!, answer)
    }
    return download(actor, input, labelTable({ ...study, answers }, 'final', input, decide))
  },
)

export async function exportLabels(actor: Actor, input: Request): Promise<Download> {
  if (input.set !== 'final') return exportRows(actor, input)
  const { table, sets, event } = (await currentOutcomes(actor, input.name, 'export', () => null)).kept
  return (await exportFinal(actor, input, { table, sets, event })) ?? exportLabels(actor, input)
}

export async function exportResults(actor: Actor, { name, format }: Input<'exportResults'>): Promise<Download> {
  const report = await readReport(actor, { name }, actor.via === 'token')
  const write = {
    md: () => [bytesOf(resultsMarkdown(report))],
    csv: () => formats.csv(tidyResults(report), actor.via),
    xlsx: () => formats.workbook(resultSheets(report)),
  }
  return { filename: `${name}-results.${format}`, body: await write[format]() }
}
