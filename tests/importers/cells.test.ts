import writeWorkbook from 'write-excel-file/node'
import { unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { unzipFolder } from '@/lib/folder/zip'
import { faultsIn, imported, lines } from '../support/imports'

const HEADER = ['model', 'question', 'answer', 'cost']
const book = (...rows) => writeWorkbook([HEADER, ...rows]).toBuffer()
const answersIn = async (files, choice) =>
  (await imported(files, choice)).answers.map(({ system, text }) => `${system}: ${text}`)

/** A workbook with its one sheet's XML changed. */
async function altered(workbook, change) {
  const entries = unzipSync(await workbook)
  const sheet = 'xl/worksheets/sheet1.xml'
  return zipSync({ ...entries, [sheet]: Buffer.from(change(Buffer.from(entries[sheet]).toString())) })
}

test.each([
  [0.125, '0.0%', '12.5%'],
  [4.5, '"$"0.00', '$4.50'],
  [43901, 'd mmmm yyyy', '11 March 2020'],
  [8.5 / 24, 'h:mm', '8:30'],
  [0.1 + 0.2, undefined, '0.3'],
  [123456789012345, undefined, '123456789012345'],
])('%s as %s reads %s, and a measurement keeps its value', async (value, format, text) => {
  const { answers } = await imported({
    'a.xlsx': await book(['Zed', 'How so?', { value, format }, { value: 0.0004, format: '"$"0.00' }]),
  })
  expect(answers).toMatchObject([{ text, cost_usd: 0.0004 }])
})

test('a merged cell holds for each of its rows, and a formula needs its value', async () => {
  const merged = await book(['Zed', { value: 'How so?', rowSpan: 2 }, 'A.'], ['Wye', null, 'B.'])
  expect(await answersIn({ 'a.xlsx': merged })).toEqual(['Zed: A.', 'Wye: B.'])
  const formula = await altered(book(['Zed', 'How so?', 44]), (xml) => xml.replace('<v>44</v>', '<f>2+2</f>'))
  expect(await faultsIn({ 'a.xlsx': formula })).toContain('a.xlsx:2: column "answer": is a formula with no saved value')
})

test.each([
  [
    '<c r="C2" t="inlineStr"><is><r><t>a &lt; </t></r><r><t>&#128512;_x000A_b</t></r><rPh><t>c</t></rPh></is></c>',
    'a < 😀\nb',
  ],
  ['<c t="str"><f>"a"&amp;"b"</f><v>ab</v></c>', 'ab'],
  ['<x:c r="C2" t="b"><x:v>1</x:v></x:c>', 'TRUE'],
])('the cell %s reads %j', async (cell, text) => {
  const file = await altered(book(['Zed', 'How so?', 44]), (xml) => xml.replace(/<c r="C2".*?<\/c>/, cell))
  expect(await answersIn({ 'a.xlsx': file })).toEqual([`Zed: ${text}`])
})

test('a sheet may unpack to more than 40 MiB, and one that is cut short is refused', async () => {
  const small = book(['Zed', 'How so?', 'A.'])
  const large = await altered(small, (xml) => xml.replace('</sheetData>', `${' '.repeat(41 * 2 ** 20)}$&`))
  expect(await answersIn({ 'a.xlsx': large })).toEqual(['Zed: A.'])
  const cut = await altered(small, (xml) => xml.slice(0, xml.indexOf('</sheetData>')))
  expect(await faultsIn({ 'a.xlsx': cut })).toContain('is not a readable .xlsx workbook')
})

test('Unicode Text, and TSV that has no quoting', async () => {
  const text = '\ufeffmodel\tquestion\tanswer\r\nZed\tOù donc?\t"Là, ""près""\nd’ici"\r\n'
  expect(await answersIn({ 'a.txt': Buffer.from(text, 'utf16le') })).toEqual(['Zed: Là, "près"\nd’ici'])
  const plain = 'model\tquestion\tanswer\nZed\tHow so?\t"Mind it\nZed\tHow wide?\t6"'
  expect(await answersIn({ 'a.tsv': plain })).toEqual(['Zed: "Mind it', 'Zed: 6"'])
})

test('a quote that stays open is reported where it opens, even where a later one would close it', async () => {
  for (const last of ['C.', '"C, then."'])
    expect(
      await faultsIn({ 'a.csv': `model,question,text\nZ,Why so?,A.\nZ,How so?,"B.\nZ,Who so?,${last}\n` }),
    ).toContain('a.csv:3: a quotation mark opens')
  expect(await answersIn({ 'a.csv': 'model,question,text\nZ,Why so?,"""One\ntwo"" he said"' })).toEqual([
    'Z: "One\ntwo" he said',
  ])
})

test('a question’s id does not depend on its normalisation', async () => {
  const asked = (form) => `model,question,answer\n${form},${'Où est le café?'.normalize(form)},Là.`
  expect((await imported({ 'a.csv': asked('NFC'), 'b.csv': asked('NFD') })).questions).toHaveLength(1)
})

test.each([
  ['The answer is |x|', undefined, ['The answer is |x|']],
  ['P(A|B) is small', undefined, ['P(A|B) is small']],
  ['One | two | three', undefined, ['One', 'two', 'three']],
  ['One; two', undefined, ['One', 'two']],
  ['One; two', 'lines', ['One; two']],
  ['One|x; two', 'semicolons', ['One|x', 'two']],
  ['One\ntwo', 'none', ['One\ntwo']],
])('the facts in %j, split at %s', async (cell, split, facts) => {
  const sheet = `model,question,answer,Say v2\nZ,Why so?,A.,"${cell}"`
  const { questions } = await imported({ 'a.csv': sheet }, { split, columns: { 'Say v2': 'facts' } })
  expect(questions[0].facts.map(({ text }) => text)).toEqual(facts)
})

test('a known word in a row is not the header, which can also be chosen', async () => {
  const sheet = 'Asks,Area,Bot,Bot+\nWhy so?,Safety,A.,B.'
  const columns = { Asks: 'question', 'Bot+': 'answers_of_system' }
  expect(await answersIn({ 'a.csv': sheet }, { columns })).toEqual(['Bot+: B.'])
  expect(await faultsIn({ 'a.csv': sheet })).toContain('has the columns "Asks", "Area", "Bot" and "Bot+"')
  expect(await answersIn({ 'a.csv': `model,question,answer,\n${sheet}` }, { columns, header: 2 })).toEqual(['Bot+: B.'])
})

test('a guess at the systems says so, and takes no objects, row numbers or notes', async () => {
  const rows = ['Why so?', 'How so?', 'Who so?'].map((question, at) => ({
    ...{ Item: at + 1, question, rater_id: 'r', 'My notes': 'Hard.', extra: { a: 1 } },
    ...{ Zed: 'A.', Wye: 'B.' },
  }))
  expect((await imported({ 'a.jsonl': lines(rows) })).notes).toEqual([
    'A guess, to check: "Zed" and "Wye" in a.jsonl are systems.',
  ])
})

test('a zip may have backslashes between its folders', () => {
  const zip = zipSync({ 'trial\\study.json': new Uint8Array(1), 'trial\\retired\\runs.jsonl': new Uint8Array(1) })
  expect([...unzipFolder('a.zip', zip).keys()]).toEqual(['study.json', 'retired/runs.jsonl'])
})
