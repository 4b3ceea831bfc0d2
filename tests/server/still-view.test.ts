import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { deleteStudy } from '@/lib/server/amend/lifecycle'
import { withdrawSystem } from '@/lib/server/amend/runs'
import { db } from '@/lib/server/db/database'
import { Prisma } from '@/lib/server/db/generated/client'
import { DROP_STILL_VIEWS, withStillView } from '@/lib/server/db/still-view'
import { reviewed, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const TABLES = Object.values(Prisma.ModelName)
const rowsOf = async (table) =>
  (await db().$queryRawUnsafe(`SELECT row_to_json(t)::text AS json FROM "${table}" t`)).map(({ json }) => json).sort()
const triggers = async () => (await db().$queryRawUnsafe(`SELECT FROM pg_trigger WHERE tgname LIKE 'still%'`)).length

test('tables are read as they stood, whatever is added, changed or deleted between batches', async () => {
  const [study, doomed] = [await createStudy(sample({ questions: 6 })), await createStudy(reviewed())]
  const ann = await study.join('reviewer')
  await ann.review((await ann.queue())[0])
  const [before, read] = [{}, {}]
  for (const table of TABLES) before[table] = await rowsOf(table)
  const meanwhile = {
    Member: () => study.add(sample({ questions: 6, seeds: [2] })),
    TwinSet: () => ann.reviewAll(),
    Answer: () => withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason: 'Broken.' }),
    Review: () => deleteStudy(COMMAND_LINE, { name: doomed.name, confirm: doomed.name }),
  }
  await withStillView(TABLES, async (batches) => {
    for (const table of TABLES) {
      read[table] = []
      for await (const rows of batches(table, 2)) {
        read[table].push(...rows)
        await meanwhile[table]?.()
        delete meanwhile[table]
      }
      read[table].sort()
    }
  })
  expect([meanwhile, await triggers()]).toEqual([{}, 0])
  expect(read).toEqual(before)
})

test('a reading fails if its view is dropped, and leaves nothing', async () => {
  const reading = withStillView(TABLES, async (batches) => {
    await db().$executeRawUnsafe(DROP_STILL_VIEWS)
    expect(await triggers()).toBe(0)
    await batches('Study', 1).next()
  })
  await expect(reading).rejects.toThrow('does not exist')
})
