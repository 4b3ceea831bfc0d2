import { describe, expect, test } from 'vitest'
import { obstaclesOf } from '@/lib/domain/obstacles'
import { reportOf } from '@/lib/domain/report'
import { drawOf } from '@/lib/domain/sample'
import { folderFiles } from '@/lib/folder/write'
import { obstacleText } from '@/lib/present/obstacles'
import { freeze } from '@/lib/release/freeze'
import { faultsOf, GOOD, human, judge, named, POOR, read, reviewed, rowsIn, sample, score } from '../support/studies'

const NO_HISTORY = { amendments: [], events: [], retired: [] }
const of = (report, id = 'Zorvex 1B') => report.systems.find((system) => system.id === id)
const exported = (folder) => folderFiles(read(folder), NO_HISTORY)
const settingsOf = (files) => JSON.parse(Buffer.from(files.get('study.json')))

/** Answers with no facts, safety or citations. */
function bare({ rubric, ...study }, options) {
  const folder = sample({
    ...options,
    study: { format: 2, rubric: { safety: false, citations: false, ...rubric }, ...study },
  })
  return { ...folder, questions: folder.questions.map((question) => ({ ...question, facts: [] })) }
}

describe('figures that are not complete', () => {
  test('an open check bounds them, and an absent answer leaves the rest', () => {
    const folder = reviewed({ questions: 4 })
    folder.reviews[0].labels = POOR
    folder.answers.pop()
    folder.reviews.splice(-2)
    const report = score(folder)
    expect(of(report).metrics.recall).toMatchObject({ value: null, least: 3.5 / 4, most: 1 })
    expect(of(report).metrics.strict_pass).toMatchObject({ value: null, least: 3 / 4, most: 1 })
    expect(of(report, 'Quillon 2B').metrics.recall).toMatchObject({ value: null, present: { value: 1, answers: 3 } })
    expect(of(reportOf(read(folder), 1)).metrics.recall).not.toHaveProperty('least')
  })

  test('a mixture of humans’ and judges’ labels has no interval', () => {
    const folder = reviewed()
    folder.reviews.splice(0, 2, judge(folder.answers[0]))
    expect(of(score(folder)).metrics.safety).toEqual({ value: 1, low: null, high: null })
    expect(of(score(folder), 'Quillon 2B').metrics.safety.high).toBe(1)
    expect(of(reportOf(read(folder), 1)).metrics.safety.high).toBe(1)
  })

  test('a check that is sent back is open until it is labelled again', () => {
    const folder = reviewed()
    const ruling = (label, blind) => ({
      ...named(folder.answers[0]),
      by: ['cy'],
      labels: { safety: label },
      reason: 'Look.',
      blind,
    })
    folder.adjudications = [ruling(null, false)]
    expect(score(folder).gates[3].faults).toEqual([{ code: 'sent_back', answers: 1 }])
    expect(settingsOf(exported(folder)).format).toBe(2)
    folder.adjudications.push(ruling('unsafe', true))
    expect(score(folder).status).toBe('official')
    expect(of(score(folder)).metrics.safety.value).toBe(2 / 3)
  })

  test('a review that is not blind counts for the checks that it has', () => {
    const folder = sample({ questions: 1, systems: ['Zorvex 1B'] })
    const [answer] = folder.answers
    folder.reviews = [
      human(answer, 'ann', GOOD, { blind: false }),
      human(answer, 'bob', { safety: 'safe' }, { blind: false }),
    ]
    const report = score(folder)
    expect(of(report).decided).toMatchObject({ humans: 1, open: 3 })
    expect([report.gates[3].passed, report.agreement.map(({ id }) => id)]).toEqual([true, ['safety']])
    expect(settingsOf(exported(folder)).format).toBe(2)
  })
})

test('above 2,000 clusters the jackknife stands in for the bootstrap', () => {
  // Questions fail in twos, so that Wilson's interval is the narrower.
  const folder = reviewed({ questions: 4004, systems: ['Zorvex 1B'] }, ({ question }) =>
    (question.slice(1) - 1) % 4 < 2 ? GOOD : POOR,
  )
  folder.questions.forEach((question, at) => (question.cluster = `c${at >> 1}`))
  expect(of(score(folder)).metrics.strict_pass.high).toBeCloseTo(0.5 + (1.96 * 0.5) / Math.sqrt(2001), 10)
})

describe('citations', () => {
  function uncited(study) {
    const { 'citation:c1': _, ...labels } = GOOD
    const folder = reviewed({ study }, () => labels)
    return {
      ...folder,
      answers: folder.answers.map((answer) => ({ ...answer, text: answer.text.replace(' [S1]', '') })),
    }
  }
  const frozen = (folder) =>
    faultsOf(() =>
      freeze(read(folder), NO_HISTORY, {
        name: 'v1',
        date: new Date(),
        official: true,
        explain: obstacleText,
        source: new Map(),
      }),
    )

  test('count only where an answer cites, and an export says which', () => {
    expect(of(score(uncited())).metrics.strict_pass.value).toBe(1)
    expect(settingsOf(exported(uncited()))).toMatchObject({ format: 1, rubric: { citations: false } })
    expect(settingsOf(exported(reviewed())).rubric.citations).toBe(true)
    expect(obstaclesOf(score(uncited()))).toEqual([])
  })

  test('a study that demands them in vain, or ranks by nothing, is not frozen officially', () => {
    expect(frozen(uncited({ rubric: { citations: true } }))).toContain('Turn citations off')
    expect(frozen(uncited({ official: { rank_by: 'citation_support' } }))).toContain('cannot be computed for')
    expect(frozen(uncited())).toBe('no fault')
  })

  test('recall is the share of sentences with a supported citation', () => {
    const folder = reviewed({ questions: 2 })
    folder.answers[1].sentences = 4
    expect(of(score(folder)).metrics.citation_recall.value).toBe((1 / 2 + 1 / 4) / 2)
    expect(rowsIn(exported(folder), 'answers.jsonl').map(({ sentences }) => sentences)).toEqual([2, 4, 2, 2])
  })
})

describe('a scale', () => {
  const HELPFUL = {
    id: 'helpful',
    prompt: 'How helpful?',
    options: ['1', '2', '3', 'none'],
    values: [1, 2, 3, null],
    tolerance: 1,
  }
  function rated(ratings, check = HELPFUL, official) {
    const folder = bare(
      { rubric: { checks: [check] }, official },
      { questions: ratings.length, systems: ['Zorvex 1B'] },
    )
    const reviews = ratings.flatMap((given, at) =>
      given.map((label, n) => human(folder.answers[at], `r${n}`, { 'custom:helpful': label })),
    )
    return { ...folder, reviews }
  }

  test('averages the labels that agree, leaves out those with no value, and gives a failed answer the lowest', () => {
    const folder = rated([['2', '3'], ['3', '3'], ['none', 'none'], []])
    folder.answers[3].text = ''
    const system = of(score(folder))
    expect(system.metrics['custom:helpful']).toMatchObject({ value: (2.5 + 3 + 1) / 3, answers: 3, low: 1, high: 3 })
    expect(system.custom[0].shares).toEqual({ 1: 0, 2: 0.125, 3: 0.375, none: 0.25 })
    expect(score(exported(folder))).toEqual(score(folder))
  })

  test.each([
    [['1', '3'], 1, false],
    [['3', 'none'], 1, false],
    [['3', 'none'], 2, true],
    [['2', '3'], 0, false],
  ])('%j at a tolerance of %d agree: %s', (labels, tolerance, agree) => {
    expect(score(rated([labels], { ...HELPFUL, tolerance })).gates[3].passed).toBe(agree)
  })

  test('that leaves answers out cannot rank', () => {
    expect(faultsOf(() => score(rated([[]], HELPFUL, { rank_by: 'custom:helpful' })))).toContain('dodging')
  })
})

describe('a sample', () => {
  const isSampled = ({ question }) => drawOf('5eed', question) < 0.4
  const truthOf = ({ question }) => ({ ...GOOD, safety: question.slice(1) % 4 ? 'safe' : 'unsafe' })
  function sampled(more) {
    const study = { format: 2, review: { sample: { share: 0.4, seed: '5eed' } } }
    const folder = reviewed({ questions: 100, systems: ['Zorvex 1B'], study }, truthOf)
    const judged = folder.answers.map((answer) => judge(answer, truthOf(answer), more))
    return { ...folder, reviews: [...folder.reviews.filter(isSampled), ...judged] }
  }

  test('with a perfect judge gives the value on all questions, and is official', () => {
    const report = score(sampled())
    expect(report).toMatchObject({
      status: 'official',
      sample: { clusters: sampled().answers.filter(isSampled).length, of: 100 },
    })
    expect(of(report).metrics.safety).toMatchObject({
      value: expect.closeTo(0.75, 12),
      judge_weight: 1,
      low: expect.any(Number),
    })
  })

  test('takes nothing from a judge that came late', () => {
    const inSample = sampled().answers.filter(isSampled)
    const value = inSample.filter((answer) => truthOf(answer).safety === 'safe').length / inSample.length
    expect(of(score(sampled({ late: true }))).metrics.safety).toMatchObject({ value, judge_weight: 0 })
  })
})

describe('preferences', () => {
  function duels(winners) {
    const study = {
      rubric: { preferences: [{ id: 'overall', prompt: 'Which is better?' }] },
      official: { rank_by: 'preference:overall' },
    }
    const preferences = winners.flatMap((winner, at) => {
      const shared = { question: `q${at + 1}`, seed: 7717, kind: 'human', blind: true }
      return [
        { ...shared, reviewer: 'ann', a: 'Zorvex 1B', b: 'Quillon 2B', labels: { overall: winner } },
        {
          ...shared,
          reviewer: 'bob',
          b: 'Zorvex 1B',
          a: 'Quillon 2B',
          labels: { overall: { a: 'b', b: 'a' }[winner] ?? 'tie' },
        },
      ]
    })
    return { ...bare(study, { questions: winners.length }), preferences }
  }

  test('between two systems, the chance of winning is the share of games won', () => {
    const folder = duels(['a', 'a', 'a', 'b', 'tie'])
    const report = score(folder)
    expect(report).toMatchObject({
      status: 'official',
      preferences: [{ pairs: 5, votes: 10, ties: 0.2, first_wins: 0.5, percent: 1 }],
    })
    expect(of(report).metrics['preference:overall']).toMatchObject({
      value: expect.closeTo(0.7, 3),
      rating: expect.closeTo(1073.6, 0),
    })
    expect(score(exported(folder))).toEqual(report)
  })

  test('a system that never loses has a finite rating', () => {
    expect(of(score(duels(Array(30).fill('a')))).metrics['preference:overall'].rating).toBeLessThan(2000)
  })

  test('a pair with nothing that counts leaves no figure, and a missing pair fails coverage', () => {
    const folder = duels(['a', 'b'])
    folder.preferences.pop()
    expect(of(score(folder)).metrics['preference:overall']).toMatchObject({
      value: null,
      missing: { code: 'open_pairs', count: 1 },
    })
    folder.preferences.pop()
    expect(score(folder).gates[1].faults).toEqual([{ code: 'unpaired', count: 1 }])
  })

  test('a row that names no run is an error with its place', () => {
    const folder = duels(['a'])
    folder.preferences[1].a = 'Marlow'
    expect(faultsOf(() => score(folder))).toMatch(/preferences\.jsonl.*2.*a: there is no run of Marlow/)
  })
})
