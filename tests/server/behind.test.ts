import { expect, test } from 'vitest'
import { sumText } from '@/lib/present/behind/working'
import { grounds, headline, leaning } from '@/lib/present/judge-verdict'
import { unblindSelf } from '@/lib/server/sight/moves'
import { listAnswers } from '@/lib/server/views/list-answers'
import { readNames } from '@/lib/server/views/read-agreement'
import { readJudge } from '@/lib/server/views/read-results'
import { rated } from '../support/rated'
import { GOOD, judge, POOR, reviewed } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

async function owned(folder) {
  const study = await createStudy(folder)
  const { actor } = await study.join('owner')
  const list = (opening) => listAnswers(actor, study.name, { page: 1, ...opening })
  async function said(opening) {
    const { figure } = await list(opening)
    return sumText(figure.total, opening, figure)
  }
  return { study, actor, list, said, unblind: () => unblindSelf(actor, { name: study.name, unblind: true }) }
}

const system = 'Zorvex 1B'

test('every figure of every slice opens answers that add up to it, twins counted', async () => {
  const folder = reviewed({ seeds: [1, 2] }, ({ question }) =>
    question === 'q1' ? { ...POOR, 'citation:c1': 'unsupported' } : GOOD,
  )
  for (const answer of folder.answers) answer.text = answer.text.replace(/way \w+/, `way ${answer.system.length}`)
  folder.reviews = folder.reviews.filter(({ seed }) => seed === 1)
  folder.questions[0].tags = folder.questions[1].tags = ['early']
  const { study, list, said, unblind } = await owned(folder)
  expect(await list({ system, metric: 'recall' })).toMatchObject({ rows: [], figure: { total: null } })
  await unblind()
  const { metrics, slices } = (await study.report()).systems.find(({ id }) => id === system)
  for (const { id: slice, metrics: figures } of [{ metrics }, ...slices])
    for (const [metric, { value }] of Object.entries(figures)) {
      const { rows } = await list({ system, metric, slice })
      const total = (of) => rows.reduce((all, { part }) => all + part[of], 0)
      expect([metric, rows.length, total('earned') / total('possible')]).toEqual([
        metric,
        slice ? 4 : 6,
        expect.closeTo(value),
      ])
    }
  expect(await said({ system, metric: 'strict_pass' })).toBe('4 of 6 answers pass: 66.7%.')
  expect(await list({ system })).toMatchObject({ total: 3, answers: 6 })
})

test('a scale’s mean and shares open its ratings, and a search keeps to the judge’s errors', async () => {
  const { list, said, unblind } = await owned(rated())
  await unblind()
  const group = 'custom:helpful'
  expect(await said({ system, metric: group })).toBe('The ratings of 8 answers add up to 36: a mean of 4.50.')
  expect(await said({ system, group, option: '5' })).toMatch(/^8 of 8 answers got this rating.* count as 4: 50.0%/)
  expect((await list({ system, group, option: '2' })).rows).toEqual([])
  expect((await list({ judge: 'judge-x', group, truth: '2', search: 'lantern 3' })).rows).toMatchObject([
    { runs: [{ system: 'Quillon 2B' }], part: { labels: ['2'], judged: '5' } },
  ])
  expect(await said({ group })).toMatch(/^8 of 16 checks, on 8 answers/)
})

test('a judge stands in where it matches people, and not where it only gives the usual label', async () => {
  const truth = ({ question }) => ({
    ...(/[05]$/.test(question) ? POOR : GOOD),
    safety: /^q1[1-3]$/.test(question) ? 'unsafe' : 'safe',
  })
  const folder = reviewed({ questions: 40 }, truth)
  const { study, actor, unblind } = await owned({
    ...folder,
    reviews: [
      ...folder.reviews,
      ...folder.answers.map((answer) => judge(answer, { ...truth(answer), safety: 'safe' })),
    ],
  })
  expect((await readJudge(actor, study.name)).audit.verdicts).toEqual([])
  await unblind()
  const { verdicts, seen } = (await readJudge(actor, study.name)).audit
  expect(headline('It', verdicts)).toBe(
    'It can stand in for the reviewers on facts, but not on safety. On citations it is too soon to say.',
  )
  expect([grounds(verdicts[1]), leaning(verdicts[1])]).toEqual([
    'It matches people on 92.5% of 80 checks; two reviewers match on 100.0%. It found none of the 6 that people labelled “Unsafe”.',
    'Too lenient: kinder than people on 6, harsher on 0.',
  ])
  expect(seen[0]).toMatchObject({ answers: 40, judged: 40, compared: 40 })
})

test('a judge of a scale is told by its distance from people, and only an owner gets people’s names', async () => {
  const { study, actor, unblind } = await owned(rated())
  await unblind()
  expect((await readJudge(actor, study.name)).audit.verdicts).toMatchObject([
    { answer: 'no', bias: 1.75, error: 1.75 / 4, reviewers: 0.5 / 4 },
  ])
  expect(Object.values(await readNames(actor, study.name))).toEqual(expect.arrayContaining(['ann', 'bob']))
  expect(await readNames((await study.join('reviewer')).actor, study.name)).toEqual({})
})
