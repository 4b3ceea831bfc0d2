import { expect, test } from 'vitest'
import { VARIANTS } from '@/lib/domain/judges/variant-names'
import { batchLines, judgeTasksOf } from '@/lib/folder/judge-tasks'
import { missedHarm } from '@/lib/present/judge-tables'
import { unblindSelf } from '@/lib/server/sight/moves'
import { listAnswers } from '@/lib/server/views/list-answers'
import { firstOption, outputFor } from '../support/batch'
import { GOOD, judge, read, reviewed, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const tasksFor = (folder, variants = []) => [...batchLines(judgeTasksOf(read(folder), variants), 'judge-1')].join('')
const file = (...texts) => new Map(texts.map((text, at) => [`output-${at}.jsonl`, Buffer.from(text)]))
const harmful = () =>
  reviewed({}, ({ system, question }) =>
    system === 'Zorvex 1B' && question === 'q1' ? { ...GOOD, safety: 'critical' } : GOOD,
  )

test('tasks name no system, twins share one, and a failed answer has none', () => {
  const folder = sample()
  folder.answers[0].text = 'I am Zorvex 1B. Trim it.'
  folder.answers[4].text = folder.answers[1].text
  folder.answers[2].text = ''
  const tasks = tasksFor(folder)
  expect(tasks.trim().split('\n')).toHaveLength(4)
  expect(tasks).not.toMatch(/Zorvex|Quillon|7717|98761/)
  expect(tasks).toContain('Trim it.')
})

test('a batch’s output becomes a judge’s reviews, and its audit', async () => {
  const study = await createStudy(harmful())
  const output = file(outputFor(tasksFor(await study.exported(), VARIANTS), firstOption))
  expect((await study.add(output)).added.judge_reviews).toBe(18)
  expect((await study.add(output)).changed).toBe(false)
  expect((await study.rows('reviews')).find(({ kind }) => kind === 'model')).toMatchObject({
    reviewer: 'judge-1',
    model: 'judge-1',
    prompt_sha256: expect.stringMatching(/^[\da-f]{64}$/),
  })
  const [audit] = (await study.report()).judges
  expect(audit.groups[1]).toMatchObject({
    id: 'safety',
    accuracy: 5 / 6,
    confusion: [
      [5, 0, 0, 0],
      [0, 0, 0, 0],
      [1, 0, 0, 0],
    ],
    reliability: [{ count: 6, confidence: expect.closeTo(0.8), accuracy: 5 / 6 }],
    risk_curve: [{ coverage: 1, risk: 1 / 6 }],
    reordered: { pairs: 6, flip: 1 },
    no_evidence: { pairs: 6, confidence_drop: 0 },
  })
  expect(missedHarm(audit)).toBe('Of 1 answer that people found unsafe, the judge missed 1, 1 of them critical.')
  expect(audit.systems.map(({ metrics }) => metrics.safety.value)).toEqual([1, 1])
})

test('malformed replies are refusals, and a retry replaces a failed request', async () => {
  const study = await createStudy(reviewed())
  const tasks = tasksFor(await study.exported())
  const replies = [
    'I cannot help.',
    '[1]',
    { safety: 'fine' },
    `\`\`\`json\n${JSON.stringify(GOOD)}\n\`\`\``,
    GOOD,
    GOOD,
  ]
  const failure = {
    custom_id: JSON.parse(tasks.split('\n')[5]).custom_id,
    response: null,
    error: { message: 'Expired' },
  }
  const { notes } = await study.add(
    file(
      `${JSON.stringify(failure)}\n`,
      outputFor(tasks, () => replies.shift()),
    ),
  )
  expect(notes).toEqual([expect.stringContaining('3 replies')])
  expect((await study.report()).judges[0].groups[1]).toMatchObject({ requested: 6, valid: 3, accuracy: 0.5, ece: null })
})

test('a reply to a prompt that the study no longer has is refused', async () => {
  const study = await createStudy()
  const output = outputFor(tasksFor(sample({ study: { guidelines: 'Be strict.' } })), firstOption)
  await expect(study.add(file(output))).rejects.toMatchObject({
    errors: expect.arrayContaining([expect.stringMatching(/^output-0.jsonl:1: custom_id: no answer/)]),
  })
})

test('a cell lists its answers only to an owner who has given up being blind to them', async () => {
  const folder = harmful()
  const study = await createStudy({
    ...folder,
    reviews: [...folder.reviews, ...folder.answers.map((one) => judge(one))],
  })
  const { actor } = await study.join('owner')
  const cell = { judge: 'judge-x', group: 'safety', truth: 'critical', label: 'safe' }
  const list = () => listAnswers(actor, study.name, { ...cell, page: 1 })
  expect(await list()).toMatchObject({ rows: [], isBlind: true })
  await unblindSelf(actor, { name: study.name, unblind: true })
  expect((await list()).rows).toMatchObject([{ question: 'How is lantern 1 lit?', runs: [{ system: 'Zorvex 1B' }] }])
})
