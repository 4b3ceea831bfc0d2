import { COMMAND_LINE } from '@/lib/server/access/actor'
import { personFor } from '@/lib/server/people/credentials'
import { createLink } from '@/lib/server/people/crowd-links'
import { takePart } from '@/lib/server/people/take-part'
import { readPeopleTable } from '@/lib/server/sight/people-table'
import { takeQueue } from '@/lib/server/work/review-queue'
import { importPractice } from '@/lib/server/work/set-up-practice'
import { filesOf } from './studies'
import { worker } from './team'

export async function linkTo({ name }, options) {
  const link = await createLink(COMMAND_LINE, { name, ...options })
  const secret = link.url.split('/').at(-1)
  async function enter(id, browser = `browser of ${id}`) {
    const actor = await personFor('session', (await takePart(secret, { id, browser })).session)
    return { ...worker(name, actor), id, progress: async () => (await takeQueue(actor, { name })).progress }
  }
  return { ...link, secret, enter }
}

export const peopleOf = async ({ name }, actor = COMMAND_LINE) => (await readPeopleTable(actor, { name })).people

/** Answers with right labels, for practice or, with `use: 'attention'`, as attention checks. */
export const addLabelled = ({ name }, rows) =>
  importPractice(COMMAND_LINE, { name, files: [new File([filesOf({ rows }).get('rows.jsonl')], 'rows.jsonl')] })
