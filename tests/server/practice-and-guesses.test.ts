import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { readPractice } from '@/lib/server/views/read-practice'
import { submitGuess, takeGuesses } from '@/lib/server/work/guesses'
import { attemptPractice, takePractice } from '@/lib/server/work/practise'
import { takeQueue } from '@/lib/server/work/review-queue'
import { admit, importPractice } from '@/lib/server/work/set-up-practice'
import { lines } from '../support/imports'
import { GOOD, POOR, range, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

test('practice comes first, counts once in each of two tries, bars its answer, and enters no result', async () => {
  const folder = sample({ study: { review: { pass_mark: 0.8 } } })
  const study = await createStudy(folder)
  const { name } = study
  const [owner, ann] = [await study.join('owner'), await study.join('reviewer')]
  const add = (rows) => importPractice(COMMAND_LINE, { name, files: [new File([lines(rows)], 'practice.jsonl')] })
  const row = { question: 'q1', text: folder.answers[0].text, labels: GOOD, explanations: { 'fact:f2': 'It says so.' } }
  await expect(add([{ ...row, labels: { safety: 'safe' } }])).rejects.toMatchObject({
    errors: expect.arrayContaining(['practice.jsonl:1: labels.fact:f1: has no label']),
  })
  await add([row])
  const checks = [{ id: 'tone', prompt: 'Is it polite?', options: ['yes', 'no'] }]
  await study.add({ study: { rubric: { checks } } })
  const bar = async () => (await takeQueue(ann.actor, { name })).progress.practice
  expect([await bar(), await ann.queue()]).toEqual(['due', []])

  const { next } = await takePractice(ann.actor, { name })
  expect(JSON.stringify(next)).not.toContain('It says so')
  expect(await attemptPractice(ann.actor, { name, id: next.id, labels: POOR })).toMatchObject({
    labels: GOOD,
    remarks: { 'fact:f2': { note: 'It says so.' } },
  })
  await attemptPractice(ann.actor, { name, id: next.id, labels: GOOD })
  const second = await takePractice(ann.actor, { name })
  expect([await bar(), second]).toMatchObject(['due', { try: 2, score: 0.75, left: 1 }])
  await attemptPractice(ann.actor, { name, id: second.next.id, labels: { ...POOR, safety: 'unsafe' } })
  expect([await bar(), await study.rows('reviews')]).toEqual(['failed', []])
  const [person] = (await readPractice(owner.actor, name)).people
  expect(person).toMatchObject({ scores: [0.75, 0.5], isHeld: true })

  await admit(owner.actor, { name, member: person.pseudonym })
  const seen = (await ann.reviewAll(() => ({ ...GOOD, 'custom:tone': 'yes' }))).map(({ answer }) => answer)
  expect([seen.length, seen.includes(row.text)]).toEqual([5, false])
})

test('with enough answers the second try is on others, whose right labels cannot be had sooner', async () => {
  const study = await createStudy(sample({ study: { review: { pass_mark: 0.8 } } }))
  const { name } = study
  const rows = range(7).map((n) => ({ question: 'q1', text: `Trim it ${n} times [S1].`, labels: GOOD }))
  await importPractice(COMMAND_LINE, { name, files: [new File([lines(rows)], 'practice.jsonl')] })
  const { actor } = await study.join('reviewer')
  let round = await takePractice(actor, { name })
  expect(await refusal(attemptPractice(actor, { name, id: String(+round.next.id + 6), labels: GOOD }))).toBe(
    'not_found',
  )
  const seen = []
  while (round.next) {
    seen.push([round.try, round.next.answer])
    ;({ round } = await attemptPractice(actor, { name, id: round.next.id, labels: round.try === 1 ? POOR : GOOD }))
  }
  expect(seen).toEqual(rows.map(({ text }, at) => [at < 4 ? 1 : 2, text]))
  expect([round.score, round.bar, (await takeQueue(actor, { name })).assignments.length]).toEqual([1, undefined, 6])
})

test('someone who has not passed practice is handed no dispute', async () => {
  const study = await createStudy()
  await (await study.join('reviewer')).reviewAll()
  await (await study.join('reviewer')).reviewAll(() => POOR)
  const files = [new File([lines([{ question: 'q1', text: 'Trim it [S1].', labels: POOR }])], 'practice.jsonl')]
  await importPractice(COMMAND_LINE, { name: study.name, files })
  expect(await (await study.join('reviewer')).disputes()).toEqual([])
})

test('guessing is off by default', async () => {
  const study = await createStudy()
  const ann = await study.join('reviewer')
  await ann.reviewAll()
  expect(await refusal(takeGuesses(ann.actor, { name: study.name }))).toBe('not_found')
})

test('guessing waits for the last review, locks them all, and skips twins that span systems', async () => {
  const folder = sample({ study: { review: { guesses: 10 } } })
  folder.answers[3].text = folder.answers[0].text
  const study = await createStudy(folder)
  const ann = await study.join('reviewer')
  const start = () => takeGuesses(ann.actor, { name: study.name })
  const [first] = await ann.queue()
  await ann.review(first)
  expect(await refusal(start())).toBe('too_late')
  await ann.reviewAll()

  let view = await start()
  expect([view.left, await refusal(ann.review(first, POOR))]).toEqual([4, 'too_late'])
  while (view.next) {
    const { id, answer } = view.next
    const guess = view.left === 1 ? null : folder.answers.find(({ text }) => text === answer).system
    view = await submitGuess(ann.actor, { id, guess })
  }
  expect((await study.report()).blinding).toMatchObject({ asked: 4, guessed: 3, right: 3, chance: 0.5 })
})
