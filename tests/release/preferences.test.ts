import { expect, it } from 'vitest'
import { obstacleText } from '@/lib/present/obstacles'
import { previousIn } from '@/lib/release/previous'
import { pairVerdicts } from '../../lib/domain/judges/verdict'
import { reportOf } from '../../lib/domain/report'
import { studyOf } from '../../lib/folder/assemble'
import { parseFolder } from '../../lib/folder/parse'
import { leaning, verdictRule } from '../../lib/present/judge-verdict'
import { preferenceNotices } from '../../lib/present/preferences'
import { freeze } from '../../lib/release/freeze'
import { verify } from '../../lib/release/verify'
import { duels } from '../support/duels'
import { failing, replace, text } from '../support/releases'
import { filesOf } from '../support/studies'

/** People always choose Bittern's longer answer, from either side. The judge always chooses the first side. */
function lopsided(questions) {
  const folder = duels(['Avocet', 'Bittern'], questions)
  for (const answer of folder.answers) if (answer.system === 'Bittern') answer.text += ' And more.'
  const preferences = folder.questions.flatMap(({ id: question }, at) => {
    const [won, lost] = [
      { question, a: 'Bittern', b: 'Avocet' },
      { question, a: 'Avocet', b: 'Bittern' },
    ]
    const judge = { reviewer: 'firsty', kind: 'model', labels: { overall: 'a' } }
    return [
      { ...won, reviewer: 'reviewer-1', kind: 'human', blind: true, labels: { overall: 'a' } },
      { ...lost, reviewer: 'reviewer-2', kind: 'human', blind: true, labels: { overall: 'b' } },
      { ...(at % 4 ? won : lost), ...judge },
      { ...(at % 4 ? lost : won), ...judge, variant: 'reordered' },
    ]
  })
  return studyOf(parseFolder(filesOf({ ...folder, preferences })))
}

it('gives the wins, a large lean and a judge’s changes of mind', () => {
  const report = reportOf(lopsided(8))
  expect(report.preferences[0]).toMatchObject({
    leans: ['longer'],
    meetings: [{ a: 'Avocet', b: 'Bittern', pairs: 8, games: 16, wins: 0 }],
    judges: [{ id: 'firsty', pairs: 8, percent: 0.75, swapped: 8, flip: 1, first_wins: 1 }],
  })
  expect(preferenceNotices(report)[0]).toContain('lean heavily to the longer answer')
  expect(verdictRule(pairVerdicts(report.preferences, 'firsty'))).toMatch(/^On pairs, yes means/)
  const said = (questions) =>
    pairVerdicts(reportOf(lopsided(questions)).preferences, 'firsty').map((one) => [one.answer, leaning(one)])
  expect([said(4)[0][0], said(40)]).toEqual([
    'unknown',
    [['no', 'Ties aside, 100.0% of its choices are the first side. Swapping the sides changes 100.0% of its winners.']],
  ])
  expect(reportOf(lopsided(1)).preferences[0].leans).toEqual([])
})

it('publishes them in a release that verifies', () => {
  const { files } = freeze(
    lopsided(8),
    { amendments: [], events: [], retired: [] },
    { name: 'v1', date: new Date(0), official: true, explain: obstacleText, source: new Map() },
  )
  const page = Buffer.from(files.get('RELEASE.md')).toString()
  for (const text of [
    'Overall: chance of winning',
    'lean heavily to the longer',
    '2 people made 16 reviews',
    'firsty | 75.0%',
  ])
    expect(page).toContain(text)
  expect(verify(files).checks.flatMap(({ faults }) => faults ?? [])).toEqual([])
})

const frozen = (study, events = [], more = {}) =>
  freeze(study, { amendments: [], events, retired: [] }, { name: 'v1', date: new Date(0), source: new Map(), ...more })
    .files

it('lists the pairs that changed since the last release, and holds the list to the preferences', () => {
  const study = lopsided(2)
  const previous = previousIn(frozen(study))
  study.preferences[0].labels.overall = 'b'
  const files = frozen(study, [], { name: 'v2', previous })
  expect(text(files, 'RELEASE.md')).toContain('| Avocet against Bittern | 0 | q0 | preference:overall | 0.0% | 50.0% |')
  expect(failing(files)).toEqual([])
  replace(files, 'changed-labels.jsonl', '"50.0%"', '"75.0%"')
  expect(failing(files)).toContain('changes')
})

it('says so where a judge’s preferences decide pairs', () => {
  const study = lopsided(2)
  study.preferences = study.preferences.filter(({ kind }) => kind === 'model')
  expect(text(frozen(study), 'RELEASE.md')).toContain('AI judges: firsty. Their labels stand where too few')
})
