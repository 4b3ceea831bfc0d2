import { describe, expect, test } from 'vitest'
import { behind, totalOf } from '@/lib/domain/behind'
import { openingIn } from '@/lib/domain/behind/opening'
import { mostDisputed } from '@/lib/domain/most-disputed'
import { notationOf } from '@/lib/domain/notation'
import { percent } from '@/lib/domain/number-text'
import { tabulate } from '@/lib/domain/outcomes/build'
import { viewOf } from '@/lib/domain/outcomes/view'
import { reportFrom } from '@/lib/domain/report'
import { reviewerCare } from '@/lib/domain/reviewer-care'
import { SCORER } from '@/lib/domain/scorer'
import { contestOf } from '@/lib/domain/scoring/contest'
import { headToHead, OUTCOMES } from '@/lib/domain/scoring/head-to-head'
import { scorecardOf } from '@/lib/domain/scoring/scorecard'
import { agreementTables, reviewersTable } from '@/lib/present/agreement-tables'
import { openingTitle, partHead } from '@/lib/present/behind/names'
import { partText, sumText } from '@/lib/present/behind/working'
import { contaminationTables, costTable, metricsOf, sliceTable } from '@/lib/present/breakdowns'
import * as audit from '@/lib/present/judge-tables'
import { rated } from '../support/rated'
import { read } from '../support/studies'
import { varied } from '../support/varied'

const cardOf = (folder) => scorecardOf(viewOf(tabulate(read(folder), SCORER).table))

describe.each([
  ['a whole review', varied()],
  ['a sample', varied({ questions: 40, review: { sample: { share: 0.5, seed: 'abc' } } })],
])('in %s', (_, folder) => {
  const card = cardOf(folder)
  const report = reportFrom(card)
  const [a, b] = report.systems.map(({ id }) => id)
  const total = (opening) => totalOf(behind(card, openingIn(opening)))
  function said(opening) {
    const { kind, parts } = behind(card, openingIn(opening))
    const texts = [sumText(total(opening), opening, report), openingTitle(kind, opening), partHead(kind, opening)]
    expect([...texts, ...parts.map((part) => partText(kind, opening, part, report))].join()).not.toMatch(
      /undefined|NaN/,
    )
    return texts[0]
  }

  test('each cell that opens is found again in the sum of what it lists', () => {
    const [judge] = report.judges
    const tables = [
      ...metricsOf(report).map((metric) => sliceTable(report, metric)),
      ...[...contaminationTables(report), costTable(report), ...agreementTables(report.agreement)],
      ...report.agreement.map((group) => reviewersTable(group, {})),
      ...[audit.accuracyTable(judge, report.agreement), audit.calibrationTable(judge), ...audit.variantTables(judge)],
      ...judge.groups.flatMap((group) => [
        audit.confusionTable(judge.id, group),
        audit.escalationTable(judge.id, group),
      ]),
    ]
    // These are no sum over answers. They open the checks that they are worked out from.
    const isCoefficient = (head) => /alpha|kappa|AC1|F1|Labelled/.test(head)
    const unopened = new Set()
    for (const { title, head, rows, opens } of tables)
      rows.forEach((cells, row) =>
        cells.forEach((cell, column) => {
          const opening = opens(row, column)
          if (!opening) return column > 0 && unopened.add(head[column])
          const text = cell === '—' || isCoefficient(head[column]) ? '' : cell
          if (/^-?0\.\d\d$/.test(text)) expect(total(opening).earned / total(opening).possible).toBeCloseTo(+text, 2)
          else expect(`${title}, ${head[column]}: ${said(opening)}`).toContain(text)
        }),
      )
    expect([...unopened]).toEqual(['Answers each'])
  })

  test('a judge’s bias and error are the means of their ratings’', () => {
    const [{ id: group, units, ...figures }] = report.judges[0].scales
    for (const [measure, value] of Object.entries(figures))
      expect(total({ judge: 'judge-x', group, measure })).toMatchObject({
        possible: units,
        earned: expect.closeTo(value * units),
      })
  })

  test('head to head opens both systems’ answers, and the questions won, tied and lost', () => {
    for (const { figure: metric, value, questions } of headToHead(contestOf(card), a, b)) {
      const opening = { system: a, against: b, metric }
      expect(said(opening)).toContain(`The difference is ${notationOf(report, metric).difference(value)}`)
      for (const outcome of OUTCOMES) {
        const rows = behind(card, { ...opening, outcome }).parts.map(({ row }) => card.view.table.answers.question[row])
        expect(new Set(rows).size).toBe(questions[outcome])
        expect(said({ ...opening, outcome })).toContain(`${outcome} ${questions[outcome]} of`)
      }
    }
  })

  test('the effect of disputes opens them, and the figure as it would have been', () => {
    for (const { id: system, sensitivity } of report.systems) {
      expect(sensitivity.low).toBeLessThan(sensitivity.high)
      expect(total({ system, disputes: 'all' }).answers).toBe(sensitivity.disputes)
      expect(said({ system, metric: 'strict_pass', disputes: 'worst' })).toContain(percent(sensitivity.low))
      expect(said({ system, metric: 'strict_pass', disputes: 'best' })).toContain(percent(sensitivity.high))
    }
  })

  test('pairs of labels, each option’s agreement and the most disputed open their checks', () => {
    for (const { id: group, options, confusion } of report.agreement)
      options.forEach(({ id: truth, agreement }, row) => {
        expect(said({ group, truth })).toContain(percent(agreement))
        expect(options.map(({ id: label }) => total({ group, truth, label }).possible)).toEqual(confusion[row])
      })
    for (const { question, fact: check, units, disagreements } of Object.values(mostDisputed(card.view)).flat())
      expect(said({ question, check })).toMatch(new RegExp(`^${disagreements} of ${units} checks`))
  })

  test.runIf(folder.study.review.sample)('an estimate is the sample’s answers, moved by the judge’s', () => {
    const { earned, possible, judges, of } = total({ system: a, metric: 'recall' })
    expect(of).toBe(2 * report.sampled_questions)
    expect(judges.weight).toBeGreaterThan(0)
    expect(earned / possible + judges.weight * (judges.all - judges.sampled)).toBeCloseTo(
      report.systems[0].metrics.recall.value,
    )
  })

  test.each([
    { system: a, measure: 'constructor' },
    { system: a, against: a, metric: 'recall' },
    { judge: 'judge-x', group: 'facts', measure: 'toString' },
  ])('an address that names no figure opens none', (opening) => expect(behind(card, opening)).toBe(null))
})

test('ratings within the tolerance match, and are not among the most disputed', () => {
  const folder = rated()
  const { view } = cardOf(folder)
  expect([reviewerCare(view).map(({ withOthers }) => withOthers), mostDisputed(view).questions]).toEqual([[1, 1], []])
  folder.study.rubric.checks = [{ ...folder.study.rubric.checks[0], tolerance: 0 }]
  expect(reviewerCare(cardOf(folder).view).map(({ withOthers }) => withOthers)).toEqual([0.5, 0.5])
})
