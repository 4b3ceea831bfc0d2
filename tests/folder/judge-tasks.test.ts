import Ajv from 'ajv'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { batchesOf, batchLines, judgeTasksOf } from '@/lib/folder/judge-tasks'
import { folderOf, fresh } from '../support/installation'
import { run } from '../support/program'
import { GOOD, range, read, sample } from '../support/studies'

function formatFor(folder) {
  const [line] = batchLines(judgeTasksOf(read(folder), []), 'judge')
  return JSON.parse(line).body.response_format.json_schema
}

test('hundreds of checks stay under 1,000 enum values, and are still held to their options', () => {
  const folder = sample({ questions: 1 })
  folder.questions[0].facts = range(400).map((n) => ({ id: `f${n}`, text: `Fact ${n}.` }))
  const { schema, strict } = formatFor(folder)
  const values = JSON.stringify(schema)
    .match(/(?<="enum":)\[.*?\]/g)
    .flatMap((list) => JSON.parse(list))
  expect([strict, values.length]).toEqual([true, 8])
  const { required, ...optional } = schema
  const accepts = (label) =>
    new Ajv({ inlineRefs: false }).validate(optional, {
      'fact:f400': { label, probabilities: { conveyed: 1, missing: 0, contradicted: 0 } },
    })
  expect([required.length, accepts(GOOD['fact:f1']), accepts(GOOD.safety)]).toEqual([402, true, false])
})

test('a task keeps the id that 0.1.0 gave it, so that a batch that is under way can be imported', async () => {
  const { stdout } = await run(['judge', 'tasks', 'examples/field-manual'])
  expect(stdout).toContain('judge-003d5200ae6efa33a28f64964b52f44b26e0b4cc')
})

test('a schema that cannot be made to fit is not strict', () => {
  const checks = range(11).map((n) => ({
    id: `c${n}`,
    prompt: 'Which?',
    options: range(100).map((at) => `${n}-${at}`),
  }))
  expect(formatFor(sample({ study: { rubric: { checks } } })).strict).toBe(false)
})

test('a batch ends at 50,000 requests, or before 200 MB', () => {
  const sizes = (lines) => Array.from(batchesOf(lines), (batch) => batch.length)
  expect(sizes(Array(50_000).fill('{}\n'))).toEqual([50_000])
  expect(sizes(Array(50_001).fill('{}\n'))).toEqual([50_000, 1])
  expect(sizes(Array(21).fill('é'.repeat(5e6)))).toEqual([20, 1])
})

test('the command writes what is too much for one batch to numbered files', async () => {
  const out = fresh()
  const folder = folderOf(sample({ questions: 1000, study: { guidelines: 'é'.repeat(50_000) } }))
  const { status, stderr } = await run(['judge', 'tasks', folder, '--out', `${out}/tasks.jsonl`])
  expect([status, fs.readdirSync(out)], stderr).toEqual([0, ['tasks-1.jsonl', 'tasks-2.jsonl']])
  expect(fs.statSync(`${out}/tasks-1.jsonl`).size).toBeLessThanOrEqual(200e6)
})
