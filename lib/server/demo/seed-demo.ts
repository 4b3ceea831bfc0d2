import fs from 'node:fs/promises'
import path from 'node:path'
import { indexBy } from '../../domain/collections'
import type { Role } from '../../domain/permissions'
import { answerKey, type Review } from '../../domain/study'
import { readStudyFiles } from '../../folder/disk'
import { parseFolder } from '../../folder/parse'
import { COMMAND_LINE, type Account, type Person } from '../access/actor'
import { writeStudy } from '../access/scope'
import { saveSettings } from '../amend/settings'
import { db } from '../db/database'
import { importStudy } from '../intake/import-study'
import { issueLink } from '../people/links'
import { freezeRelease } from '../publish/freeze-release'
import { finishReviewing, unblindSelf } from '../sight/moves'
import { enrol } from '../store/enrol'
import { takeDisputes } from '../work/dispute-queue'
import { takeQueue } from '../work/review-queue'
import { importPractice } from '../work/set-up-practice'
import { submitResolution } from '../work/submit-resolution'
import { submitReview } from '../work/submit-review'
import { CONVERSIONS, conversions, scriptedLabels } from './conversions'

const UNDER_WAY = 'field-manual'
const FINISHED = 'field-manual-finished'
/** Enough for a fair number of disputes, while leaving the visitor about a dozen answers. */
const REVIEWED_ALREADY = 34

const createAccount = (name: string, admin = false): Promise<Account> =>
  db().user.create({
    data: { name, admin, confirmed: true, email: `${name.toLowerCase().replaceAll(' ', '.')}@example.org` },
  })

async function join(study: string, account: Account, role: Role): Promise<Person> {
  await writeStudy(COMMAND_LINE, study, 'manage', (scope) => enrol(scope, account.id, [role]))
  return { via: 'token', account, credentialId: 0 }
}

async function preparedFor(id: string, pass: Map<string, Review>): Promise<Review> {
  const { name } = await db().answer.findFirstOrThrow({ where: { twinSet: { assignments: { some: { id } } } } })
  return pass.get(name)!
}

async function review(person: Person, name: string, pass: Map<string, Review>, most = Infinity): Promise<void> {
  let queue = await takeQueue(person, { name })
  for (let done = 0; done < most && queue.assignments[0]; done++) {
    const { id } = queue.assignments[0]
    const { labels = {}, remarks } = await preparedFor(id, pass)
    queue = await submitReview(person, { id, labels, remarks })
  }
}

async function resolve(person: Person, name: string, pass: Map<string, Review>): Promise<void> {
  let queue = await takeDisputes(person, { name })
  while (queue.disputes[0]) {
    const { id } = queue.disputes[0]
    const { labels = {} } = await preparedFor(id, pass)
    queue = await submitResolution(person, { id, labels, reason: 'Scripted for the demo: the first pass stands.' })
  }
}

/** Leaves the visitors the last two questions. */
async function seedConversions(script: Account, visitors: Record<'owner' | 'reviewer', Account>): Promise<void> {
  await importStudy(COMMAND_LINE, { files: conversions() })
  const person = await join(CONVERSIONS, script, 'reviewer')
  let { assignments, progress } = await takeQueue(person, { name: CONVERSIONS })
  while (progress.left > 12) {
    const next = assignments[0]!
    ;({ assignments, progress } = await submitReview(person, { id: next.id, labels: scriptedLabels(next) }))
  }
  await finishReviewing(person, { name: CONVERSIONS })
  for (const role of ['owner', 'reviewer'] as const) await join(CONVERSIONS, visitors[role], role)
}

/** Sets the sample study up twice, once under way and once finished, and a third beside them. Gives a reusable sign-in link for each role. */
export async function seedDemo(examples: string): Promise<{ role: Role; url: string }[]> {
  const files = await readStudyFiles(path.join(examples, 'field-manual'))
  const { reviews } = parseFolder(await readStudyFiles(path.join(examples, 'reviews-for-demo.jsonl')))
  const passOf = (name: string): Map<string, Review> =>
    indexBy(
      reviews.filter(({ reviewer }) => reviewer === name),
      answerKey,
    )
  const [first, second] = [passOf('pass-1'), passOf('pass-2')]
  const visitors = {
    owner: await createAccount('Demo owner', true),
    reviewer: await createAccount('Demo reviewer'),
    adjudicator: await createAccount('Demo adjudicator'),
  }
  const script = await createAccount('Script A')

  await importStudy(COMMAND_LINE, { files, study: FINISHED })
  const owner = await join(FINISHED, visitors.owner, 'owner')
  await saveSettings(owner, { name: FINISHED, settings: { title: 'Field manual, finished by scripts' } })
  await freezeRelease(owner, { name: FINISHED, release: 'preview-v0.1', official: false })
  await review(await join(FINISHED, script, 'reviewer'), FINISHED, first)
  await review(await join(FINISHED, await createAccount('Script B'), 'reviewer'), FINISHED, second)
  await resolve(await join(FINISHED, await createAccount('Script C'), 'adjudicator'), FINISHED, first)
  await unblindSelf(owner, { name: FINISHED, unblind: true })
  const reason = 'Two scripted reviews of each answer replace the judge’s labels.'
  await freezeRelease(owner, { name: FINISHED, release: 'v1.0', official: true, supersedes: 'preview-v0.1', reason })

  await seedConversions(script, visitors)
  await importStudy(COMMAND_LINE, { files })

  await review(await join(UNDER_WAY, script, 'reviewer'), UNDER_WAY, first)
  const practice = 'practice-for-demo.jsonl'
  const links: { role: Role; url: string }[] = []
  for (const [role, account] of Object.entries(visitors) as [Role, Account][]) {
    const person = await join(UNDER_WAY, account, role)
    if (role === 'reviewer') await review(person, UNDER_WAY, second, REVIEWED_ALREADY)
    const { url } = await writeStudy(COMMAND_LINE, UNDER_WAY, 'manage', ({ tx, study }) =>
      issueLink(tx, COMMAND_LINE, { kind: 'demo', email: account.email, studyId: study.id }),
    )
    links.push({ role, url })
  }
  await importPractice(COMMAND_LINE, {
    name: UNDER_WAY,
    files: [new File([await fs.readFile(path.join(examples, practice))], practice)],
  })
  return links
}
