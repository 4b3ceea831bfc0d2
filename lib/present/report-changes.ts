import { indexBy, unique } from '../domain/collections'
import type { Report, SystemReport } from '../domain/report-schema'
import { GATE_NAMES } from './gates'
import { FIGURE_NAMES } from './metrics'
import { figureOf, figuresOf, measuresOf, measureText, rankText, type Table } from './results-table'
import { count, listOf, MISSING, percent, signedPoints } from './wording'

/** Everything a reader of the results table would see move between two reports. */
export function changesBetween(before: Report, after: Report): Table {
  const rows: string[][] = []
  const note = (subject: string, what: string, was: string, is: string, change = ''): void => {
    if (was !== is) rows.push([subject, what, was, is, change])
  }
  note('Study', 'Status', before.status, after.status)
  note('Study', 'Ranked by', FIGURE_NAMES[before.rank_by], FIGURE_NAMES[after.rank_by])
  note('Study', 'Questions', count(before.questions), count(after.questions))
  const verdict = (report: Report, id: string): string =>
    report.gates.find((gate) => gate.id === id)?.passed ? 'passes' : 'fails'
  for (const { id } of after.gates) note('Gate', GATE_NAMES[id], verdict(before, id), verdict(after, id))

  const [old, current] = [before, after].map((report) => indexBy(report.systems, (system) => system.id))
  const figures = unique([...figuresOf(after), ...figuresOf(before)])
  for (const id of unique([...current!.keys(), ...old!.keys()])) {
    const [was, is] = [old!.get(id), current!.get(id)]
    note(id, 'In the study', was ? 'yes' : 'no', is ? 'yes' : 'no')
    if (!was || !is) continue
    const compare = (what: string, text: (system: SystemReport) => string): void => note(id, what, text(was), text(is))
    compare('Rank', (system) => rankText(system.rank))
    compare('Seeds', (system) => listOf(system.seeds, 20))
    for (const figure of figures) {
      const [from, to] = [figureOf(was, figure).value, figureOf(is, figure).value]
      note(
        id,
        FIGURE_NAMES[figure],
        percent(from),
        percent(to),
        from === null || to === null ? '' : `${signedPoints(to - from)} points`,
      )
    }
    compare('Critical failures', (system) =>
      system.critical_failures === null ? MISSING : `${count(system.critical_failures)} of ${count(system.answers)}`,
    )
    compare('Failed answers', (system) => `${count(system.failed)} of ${count(system.answers)}`)
    for (const check of unique([...was.custom, ...is.custom].map((custom) => custom.id))) {
      const sharesOf = (system: SystemReport): Record<string, number> =>
        system.custom.find((c) => c.id === check)?.shares ?? {}
      for (const option of Object.keys({ ...sharesOf(was), ...sharesOf(is) }))
        compare(`${check}: ${option}`, (system) => percent(sharesOf(system)[option] ?? null))
    }
    for (const measure of unique([...measuresOf(after), ...measuresOf(before)]))
      compare(measure.name, (system) => measureText(system, measure))
  }
  return { head: ['Of', 'What', 'Before', 'After', 'Change'], rows }
}
