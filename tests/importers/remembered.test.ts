import { expect, test } from 'vitest'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const sheet = (text) => new Map([['sheet.csv', Buffer.from(text)]])
const as = (choice) => ({ mapping: { '*': choice } })
const said = async (study) => (await study.rows('answers')).map(({ system, text }) => `${system}: ${text}`).sort()

test('a sheet with the columns of an earlier one is read as that was, and no export has the mapping', async () => {
  const columns = { Bot: 'system', Asks: 'question', Says: 'text', Musts: 'facts', 'Ann thinks': 'ignore' }
  const head = 'Bot,Asks,Says,Musts,Ann thinks\n'
  const study = await createStudy(sheet(`${head}Zed,Why so?,A.,a; b,Poor`), as({ columns, split: 'lines' }))
  const { notes } = await study.add(sheet(`Round,two,of,the,trial,here\n${head}Wye,How so?,B.,c; d,Good`))
  expect(notes).toContain('sheet.csv is read as the last sheet with its columns was.')
  await study.add(
    sheet(`${head}Vee,How so?,Not this.,c; d,C.`),
    as({ columns: { 'Ann thinks': 'text', Says: 'ignore' } }),
  )
  expect(await said(study)).toEqual(['Vee: C.', 'Wye: B.', 'Zed: A.'])
  expect((await study.rows('questions')).map(({ facts }) => facts.length)).toEqual([1, 1])
  expect(Buffer.concat([...(await study.exported()).values()]).toString()).not.toContain('Ann thinks')
})

test('a system can be named otherwise than its column, and keeps that name when a column is added', async () => {
  const choice = { kind: 'wide', columns: { Asks: 'question' }, names: { 'Bot 1': 'Zed' } }
  const study = await createStudy(sheet('Asks,Bot 1,Bot 2,Bot 3\nWhy so?,A.,B.,'), as(choice))
  const more = sheet('Asks,Bot 1,Bot 2,Bot 3\nWhy so?,A.,B.,C.')
  await expect(study.add(more, as({ names: { 'Bot 3': 'Zed' } }))).rejects.toMatchObject({
    errors: [expect.stringContaining('"Bot 1" and "Bot 3" are one system, "Zed"')],
  })
  expect((await study.add(more)).notes).toContain('A guess, to check: "Bot 3" in sheet.csv is a system.')
  expect(await said(study)).toEqual(['Bot 2: B.', 'Bot 3: C.', 'Zed: A.'])
  await study.add(
    new Map([['facts.csv', Buffer.from('Asks,fact\nWhy so?,It is.')]]),
    as({ columns: { Asks: 'question' } }),
  )
  expect((await study.rows('questions'))[0].facts).toMatchObject([{ text: 'It is.' }])
})
