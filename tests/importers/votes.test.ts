import { expect, it } from 'vitest'
import { studyOf } from '../../lib/folder/assemble'
import { batchLines, judgeTasksOf } from '../../lib/folder/judge-tasks'
import { parseFolder } from '../../lib/folder/parse'
import { duels } from '../support/duels'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const file = (name, text) => new Map([[name, Buffer.from(text)]])
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n')
const talk = (...texts) => texts.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }))
const order = async (study) =>
  (await study.report()).systems.map(({ id, metrics }) => [id, metrics['preference:overall'].value !== null])
const winners = async (study) => (await study.rows('preferences')).map((row) => row[row.labels.overall] ?? 'tie')

it('reads Arena’s rows as pairs of their models, with conversations, and again as nothing new', async () => {
  const battle = (model_a, model_b, winner, a, b) => ({
    model_a,
    model_b,
    winner,
    judge: 'arena_user_1',
    conversation_a: talk(...a),
    conversation_b: talk(...b),
  })
  const files = file(
    'battles.jsonl',
    lines([
      battle('Avocet', 'Bittern', 'model_b', ['Say hello.', 'Hi.'], ['Say hello.', 'Hello.']),
      battle('Avocet', 'Curlew', 'tie (bothbad)', ['Say hello.', 'No.'], ['Say hello.', 'Never.']),
      battle('Curlew', 'Bittern', 'model_b', ['Count.', 'One.', 'Go on.', 'Three.'], ['Count.', '1', 'Go on.', '2']),
    ]),
  )
  const study = await createStudy(files)
  expect(study.summary).toMatchObject({
    systems: ['Avocet', 'Bittern', 'Curlew'],
    seeds: [0, 1],
    added: { questions: 2, answers: 6, pairs: 3, preferences: 3 },
  })
  expect(await winners(study)).toEqual(['Bittern', 'tie', 'Bittern'])
  expect((await order(study))[0]).toEqual(['Bittern', true])
  expect((await study.add(files)).changed).toBe(false)
  const long = (await (await study.join('reviewer')).queue()).find(({ question }) => question === 'Go on.')
  expect(long.contexts.map(({ turns }) => turns[1].text)).toEqual(
    long.answers.map((text) => (text === '2' ? '1' : 'One.')),
  )
  expect((await (await createStudy(await study.exported())).report()).preferences).toEqual(
    (await study.report()).preferences,
  )
})

it('reads the turn that was voted on, and lists of prompts with a column for each winner', async () => {
  const row = {
    question_id: 81,
    model_a: 'Avocet',
    model_b: 'Bittern',
    judge: 'x',
    conversation_a: talk('One?', 'a1', 'Two?', 'a2'),
    conversation_b: talk('One?', 'b1', 'Two?', 'b2'),
  }
  const turns = await createStudy(
    file(
      'human.jsonl',
      lines([
        { ...row, turn: 1, winner: 'model_a' },
        { ...row, turn: 2, winner: 'model_b' },
      ]),
    ),
  )
  expect((await turns.rows('answers')).map(({ text }) => text)).toEqual(['a1', 'b1', 'a2', 'b2'])
  expect((await turns.report()).clusters).toBe(1)
  const lists = await createStudy(
    file(
      'train.csv',
      'id,model_a,model_b,prompt,response_a,response_b,winner_model_a,winner_model_b,winner_tie\n7,Avocet,Bittern,"[""Why?""]","[""So.""]","[""Because.""]",0,1,0\n',
    ),
  )
  expect(await lists.rows('answers')).toMatchObject([{ text: 'So.' }, { text: 'Because.' }])
  expect(await winners(lists)).toEqual(['Bittern'])
})

it('ranks a sheet of left, right and winner that has no texts, and hands none of it out', async () => {
  const study = await createStudy(
    file(
      'votes.csv',
      'left,right,winner\nAvocet,Bittern,left\nBittern,Curlew,Bittern\nCurlew,Avocet,Right\nAvocet,Bittern,tie\n',
    ),
  )
  expect(await order(study)).toEqual([
    ['Avocet', true],
    ['Bittern', true],
    ['Curlew', true],
  ])
  expect(await (await study.join('reviewer')).queue()).toEqual([])
})

it('adds votes to a study’s own answers, and names the line of a winner that it cannot read', async () => {
  const study = await createStudy(duels())
  const added = await study.add(file('votes.csv', 'question,left,right,winner,worker\nq0,Curlew,Avocet,left,w1\n'))
  expect(added).toMatchObject({ added: { answers: 0, runs: 0, pairs: 0, preferences: 1 } })
  expect(added.notes.join()).toContain('will not count until the pair has 2 preferences')
  await expect(study.add(file('more.csv', 'question,left,right,winner\nq0,Curlew,Avocet,1\n'))).rejects.toMatchObject({
    errors: [expect.stringMatching(/^more.csv:2: winner: "1" is not/)],
  })
})

it('writes a judge each pair in both orders, and reads its replies', async () => {
  const study = await createStudy(duels())
  const tasks = [...batchLines(judgeTasksOf(studyOf(parseFolder(await study.exported())), []), 'm')].map((line) =>
    JSON.parse(line),
  )
  expect(tasks).toHaveLength(12)
  expect(JSON.stringify(tasks)).not.toMatch(/Avocet|Bittern|Curlew/)
  const replies = (model, choose) =>
    file(
      `${model}.jsonl`,
      lines(
        tasks.map(({ custom_id, body }) => {
          const content = JSON.stringify({
            'preference:overall': { label: choose(JSON.parse(body.messages[1].content)) },
          })
          return { custom_id, response: { status_code: 200, body: { model, choices: [{ message: { content } }] } } }
        }),
      ),
    )
  const fair = replies('fair', ({ a, b }) => (a.answer > b.answer ? 'a' : 'b'))
  expect((await study.add(fair)).added.preferences).toBe(12)
  expect((await study.add(fair)).changed).toBe(false)
  expect(await order(study)).toEqual([
    ['Curlew', true],
    ['Bittern', true],
    ['Avocet', true],
  ])
})

it('reads MT-bench’s judge as a model, on the turn that it judged, with verdicts that differ as a tie', async () => {
  const named = { question_id: 81, model_a: 'Avocet', model_b: 'Bittern', judge: 'expert_0', winner: 'tie' }
  const talks = { conversation_a: talk('One?', 'a1', 'Two?', 'a2'), conversation_b: talk('One?', 'b1', 'Two?', 'b2') }
  const study = await createStudy(file('human.jsonl', lines([2, 1].map((turn) => ({ ...named, ...talks, turn })))))
  const verdict = (question_id, turn, g1_winner, g2_winner) => ({
    ...{ question_id, turn, model_1: 'Avocet', model_2: 'Bittern', g1_winner, g2_winner, judge: ['zed', 'pair-v2'] },
  })
  const verdicts = [
    verdict(81, 1, 'model_2', 'model_2'),
    verdict(81, 2, 'model_1', 'model_2'),
    verdict(82, 1, 'error', 'tie'),
    verdict(81, 3, 'model_1', 'model_1'),
  ]
  const judged = file('pair.jsonl', lines(verdicts))
  const { added, notes } = await study.add(judged)
  expect([added.questions, notes]).toEqual([1, expect.arrayContaining(['Left out, with no vote in it (1 row).'])])
  const asked = new Map((await study.rows('questions')).map(({ id, question }) => [id, question]))
  const rows = (await study.rows('preferences')).filter(({ kind }) => kind === 'model')
  expect(Object.fromEntries(rows.map((row) => [asked.get(row.question), row[row.labels.overall] ?? 'tie']))).toEqual({
    'One?': 'Bittern',
    'Two?': 'tie',
    'Question 81 turn 3': 'Avocet',
  })
  expect((await study.add(judged)).changed).toBe(false)
})

it('refuses a conversation that Python printed, which would otherwise be taken for an answer', async () => {
  const cell = `"[{'content': 'Why?', 'role': 'user'}, {'content': 'So.', 'role': 'assistant'}]"`
  const sheet = `model_a,model_b,winner,conversation_a,conversation_b\nAvocet,Bittern,tie,${cell},${cell}\n`
  await expect(createStudy(file('votes.csv', sheet))).rejects.toMatchObject({
    errors: [expect.stringMatching(/^votes.csv:2: .*double quotes/)],
  })
})

it('reads a sheet of pairs as pairs, and says which fields of a person’s preference are left out', async () => {
  const study = await createStudy(duels())
  const { added } = await study.add(file('pairs.csv', 'question,a,b,why\nq0,Curlew,Avocet,Close.\n'))
  expect(added).toMatchObject({ answers: 0, preferences: 0 })
  await expect(study.add(file('pairs.csv', 'question,a,b\nq0,Curlew,Dunlin\n'))).rejects.toMatchObject({
    errors: [expect.stringMatching(/^pairs.csv:2: b: there is no run of Dunlin/)],
  })
  const row = { question: 'q0', a: 'Curlew', b: 'Avocet', reviewer: 'w', kind: 'human', labels: { overall: 'a' } }
  const { notes } = await study.add(file('preferences.jsonl', lines([{ ...row, email: 'w@example.org' }])))
  expect(notes.join()).toContain('may name people: "email"')
})
