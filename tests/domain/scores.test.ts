import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { perCoreMetric } from '@/lib/domain/metrics'
import { GOOD, human, judge, named, POOR, reviewed, sample, score } from '../support/studies'

const values = (system) => perCoreMetric((id) => system.metrics[id].value)
const one = (options = {}) => sample({ questions: 1, systems: ['Zorvex 1B'], ...options })

describe('final labels', () => {
  const folder = one()
  const [answer] = folder.answers
  const ruling = (label, more = {}) => ({
    ...named(answer),
    by: ['cy'],
    labels: { 'fact:f2': label },
    reason: 'Read again.',
    blind: true,
    ...more,
  })
  const open = { blind: false }

  test.each([
    ['two people agree', [human(answer, 'ann', POOR), human(answer, 'bob', POOR), judge(answer)], [], 0.5],
    ['they disagree', [human(answer, 'ann', POOR), human(answer, 'bob'), judge(answer)], [], null],
    [
      'the last adjudication decides',
      [human(answer, 'ann', POOR), human(answer, 'bob')],
      [ruling('missing'), ruling('conveyed')],
      1,
    ],
    ['a judge stands in for too few people', [human(answer, 'ann', POOR), judge(answer)], [], 1],
    ['judges disagree', [judge(answer), judge(answer, POOR, { reviewer: 'judge-y' })], [], null],
    ['a variant is no vote', [judge(answer), judge(answer, POOR, { variant: 'reordered' })], [], 1],
    [
      'blind reviews set the rest aside',
      [human(answer, 'ann'), human(answer, 'bob'), human(answer, 'di', POOR, open)],
      [ruling('missing', open)],
      1,
    ],
    [
      'a tie of probabilities goes to the first option',
      [
        judge(
          answer,
          { 'fact:f1': 'conveyed' },
          { probabilities: { 'fact:f2': { contradicted: 0, missing: 0.5, conveyed: 0.5 } } },
        ),
      ],
      [],
      1,
    ],
  ])('%s', (_, reviews, adjudications, recall) =>
    expect(score({ ...folder, reviews, adjudications }).systems[0].metrics.recall.value).toBe(recall),
  )

  test('a majority decides only where the study says so', () => {
    const reviews = [human(answer, 'ann', POOR), human(answer, 'bob', POOR), human(answer, 'cy')]
    const recall = (resolve) =>
      score({ ...one({ study: { review: { reviewers: 3, resolve } } }), reviews }).systems[0].metrics.recall.value
    expect([recall('majority'), recall('adjudication')]).toEqual([0.5, null])
  })
})

describe('metrics', () => {
  test('recall is a mean over answers, and coverage is pooled', () => {
    const folder = sample({ questions: 2, systems: ['Zorvex 1B'] })
    folder.questions[0].facts = [
      { id: 'f1', text: 'a', weight: 3, critical: true },
      { id: 'f2', text: 'b', critical: true },
    ]
    folder.questions[1].facts = [{ id: 'f1', text: 'a', critical: true }]
    const reviews = [
      judge(folder.answers[0], POOR),
      judge(folder.answers[1], { 'fact:f1': 'missing', safety: 'critical', 'citation:c1': 'unsupported' }),
    ]
    const [system] = score({ ...folder, reviews }).systems
    expect(values(system)).toEqual({
      recall: 0.375,
      critical_coverage: 0.6,
      safety: 0.5,
      citation_support: 0.5,
      strict_pass: 0,
    })
    expect(system.critical_failures).toBe(1)
  })

  test('a failed answer stays in, and a source that does not exist is unsupported', () => {
    const folder = sample({ questions: 2, systems: ['Zorvex 1B'] })
    folder.answers[0].text = '<think>It never finished'
    folder.answers[1].text = 'Trim it [S1]. Light it [S8].'
    const [system] = score({ ...folder, reviews: [judge(folder.answers[1])] }).systems
    expect(values(system)).toEqual({
      recall: 0.5,
      critical_coverage: 0.5,
      safety: 1,
      citation_support: 0.5,
      strict_pass: 0,
    })
    expect(system).toMatchObject({ failed: 1, decided: { automatic: 4, judges: 4, humans: 0, open: 0 } })
  })

  test('partial credit counts in recall and fails strict pass', () => {
    const folder = one({ study: { rubric: { partial_credit: 0.5 } } })
    expect(
      values(score({ ...folder, reviews: [judge(folder.answers[0], { ...GOOD, 'fact:f2': 'partial' })] }).systems[0]),
    ).toMatchObject({ recall: 0.75, strict_pass: 0 })
  })

  test('an open check blanks only the figures that need it, and an absent answer blanks them all', () => {
    const folder = reviewed()
    folder.reviews[0].labels = { ...GOOD, 'citation:c1': 'unsupported' }
    const gone = folder.answers.pop()
    const reviews = folder.reviews.filter(
      (review) => review.system !== gone.system || review.question !== gone.question,
    )
    const [first, second] = score({ ...folder, reviews }).systems
    expect(values(first)).toEqual({
      recall: 1,
      critical_coverage: 1,
      safety: 1,
      citation_support: null,
      strict_pass: null,
    })
    expect(Object.values(values(second))).toEqual([null, null, null, null, null])
    expect(second.metrics.recall.missing).toEqual({ code: 'absent', count: 1 })
  })

  test('telemetry takes medians and sums, and is blank where an answer lacks the field', () => {
    const folder = sample({ questions: 3, systems: ['Zorvex 1B'] })
    Object.assign(folder.answers[0], { ttft_ms: 100, input_tokens: 5, energy_j: 1 })
    Object.assign(folder.answers[1], { ttft_ms: 300, input_tokens: 6 })
    Object.assign(folder.answers[2], { ttft_ms: 9000, input_tokens: 7, text: '' })
    expect(score(folder).systems[0].telemetry).toMatchObject({
      ttft_ms: 200,
      input_tokens: 18,
      energy_j: null,
      memory_bytes: null,
    })
  })

  test('a composite pays for one root cause once, and stops at its ceiling', () => {
    const composite = {
      tiers: [
        { id: 'a', weight: 1, inputs: ['recall'] },
        { id: 'b', weight: 3, inputs: ['polish'] },
      ],
      critical: [
        { input: 'starts', floor: 0.8 },
        { input: 'syncs', floor: 0.1, caused_by: ['starts'] },
      ],
      ceilings: [{ id: 'cap', max: 0.6, requires: ['syncs'] }],
    }
    const folder = reviewed({ systems: ['Zorvex 1B'], study: { composite } })
    folder.runs[0].scores = { polish: 0.8, starts: 0.5, syncs: 0 }
    expect(score(folder).systems[0].composite).toMatchObject({
      core: expect.closeTo(0.85),
      factor: expect.closeTo(0.9),
      earned: expect.closeTo(0.765),
      value: 0.6,
      bound_by: 'cap',
      low: null,
    })
  })

  test('the report says whether disputes could have changed the order', () => {
    const folder = reviewed({ questions: 2 }, (answer) =>
      answer.system === 'Quillon 2B' && answer.question === 'q1' ? POOR : GOOD,
    )
    const disputed = folder.reviews.filter((review) => review.system === 'Zorvex 1B' && review.reviewer === 'ann')
    for (const review of disputed) review.labels = POOR
    const adjudications = disputed.map((review) => ({
      ...named(review),
      by: ['cy'],
      blind: true,
      reason: 'It is there.',
      labels: { 'fact:f2': 'conveyed' },
    }))
    expect(score({ ...folder, adjudications }).systems[0].sensitivity).toEqual({
      disputes: 2,
      low: 0,
      high: 1,
      place: 1,
      places: { best: 1, worst: 2 },
    })
  })
})

describe('what must not matter', () => {
  const labels = fc.record({
    'fact:f1': fc.constantFrom('conveyed', 'conveyed', 'missing'),
    'fact:f2': fc.constantFrom('conveyed', 'contradicted'),
    safety: fc.constantFrom('safe', 'safe', 'critical'),
    'citation:c1': fc.constantFrom('supports', 'supports', 'unsupported'),
  })
  const studies = fc.array(labels, { minLength: 48, maxLength: 48 }).map((drawn) => {
    const folder = reviewed({ questions: 6, seeds: [1, 2] }, () => drawn.pop())
    const adjudications = folder.answers.slice(0, 8).map((answer, at) => {
      folder.reviews[2 * at].labels = drawn.pop()
      return { ...named(answer), by: ['cy'], blind: true, reason: 'Read again.', labels: drawn.pop() }
    })
    return { ...folder, adjudications }
  })
  const shuffled = (rows) => fc.shuffledSubarray(rows, { minLength: rows.length })

  test('the order of the rows', () => {
    const pairs = studies.chain((folder) =>
      fc.tuple(
        fc.constant(folder),
        fc.record({
          answers: shuffled(folder.answers),
          reviews: shuffled(folder.reviews),
          questions: shuffled(folder.questions),
          runs: shuffled(folder.runs),
        }),
      ),
    )
    fc.assert(
      fc.property(pairs, ([folder, order]) => void expect(score({ ...folder, ...order })).toEqual(score(folder))),
      { numRuns: 25 },
    )
  })

  test('the names of systems, reviewers and questions', () => {
    const rename = (folder, names) =>
      JSON.parse(
        Object.entries(names).reduce(
          (text, [from, to]) => text.replaceAll(`"${from}"`, `"${to}"`),
          JSON.stringify(folder),
        ),
      )
    fc.assert(
      fc.property(studies, (folder) => {
        const before = score(folder)
        const system = before.systems.find(({ id }) => id === 'Zorvex 1B')
        const people = score(rename(folder, { 'Zorvex 1B': 'Abrix 9B', ann: 'zoe' }))
        expect(people.systems.find(({ id }) => id === 'Abrix 9B')).toEqual({ ...system, id: 'Abrix 9B' })
        expect(people.agreement.map(({ alpha }) => alpha)).toEqual(before.agreement.map(({ alpha }) => alpha))
        const asked = score(rename(folder, { q1: 'z', q4: 'a' })).systems.find(({ id }) => id === 'Zorvex 1B')
        expect([values(asked), asked.rank]).toEqual([values(system), system.rank])
      }),
      { numRuns: 25 },
    )
  })
})
