import fc from 'fast-check'
import { expect, test } from 'vitest'
import { groupBy } from '@/lib/domain/collections'
import { answerKey } from '@/lib/domain/study'
import { historyFaults } from '@/lib/release/history'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { db } from '@/lib/server/db/database'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { removeMember } from '@/lib/server/people/change-member'
import { recuseReview } from '@/lib/server/work/review-queue'
import { histories } from '../support/database'
import { read, rowsIn, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const ACTIONS = ['take', 'submit', 'submit', 'submit', 'submit', 'idle', 'recuse', 'remove', 'amend', 'resolve']
const steps = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(2), fc.nat(1)), { minLength: 40, maxLength: 40 })
const labelsFor = ({ checks }, pick) => Object.fromEntries(checks.map(({ id, options }) => [id, options[pick]]))
const refused = (error) => {
  if (!['late', 'too_late'].includes(error.kind)) throw error
}

async function expectRules(name) {
  const sets = await db().twinSet.findMany({ where: { study: { name } }, include: { assignments: true } })
  for (const { wanted, places, assignments } of sets) {
    const count = (state) => assignments.filter((one) => one.kind === 'review' && one.state === state).length
    expect([wanted, places]).toEqual([2 - count('submitted'), 2 - count('submitted') - count('held')])
  }
}

test('no order of events gives an answer too many reviews, or leaves the study unable to finish', async () => {
  const property = fc.asyncProperty(steps, async (script) => {
    const folder = sample({ questions: 2 })
    const study = await createStudy(folder)
    const { name } = study
    const people = [await study.join('reviewer'), await study.join('reviewer'), await study.join('reviewer')]
    const adjudicator = await study.join('adjudicator')
    // What each person's screen shows, which may be out of date.
    const screens = [[], [], []]
    for (const [at, [action, who, pick]] of script.entries()) {
      const person = people[who]
      if (action === 'take' || screens[who].length === 0) screens[who] = await person.queue()
      const shown = action === 'submit' || action === 'recuse' ? screens[who].shift() : undefined
      if (shown && action === 'submit')
        await person.review(shown, labelsFor(shown, pick), { protocol: shown.protocol }).catch(refused)
      if (shown && action === 'recuse')
        await recuseReview(person.actor, { id: shown.id, reason: 'Mine.' }).catch(refused)
      if (action === 'idle') await person.goIdle()
      if (action === 'remove') {
        await removeMember(COMMAND_LINE, { name, member: person.email })
        ;[people[who], screens[who]] = [await study.join('reviewer'), []]
      }
      if (action === 'amend') {
        const question = {
          ...folder.questions[pick],
          facts: [
            { id: 'f1', text: 'Trim it.' },
            { id: `f${2 + who}`, text: `Do ${at}.` },
          ],
        }
        await saveQuestion(COMMAND_LINE, { name, question, reason: 'Clearer.', reopen: true })
      }
      if (action === 'resolve')
        for (const dispute of await adjudicator.disputes()) await adjudicator.resolve(dispute, labelsFor(dispute, pick))
      await expectRules(name)
    }

    for (const person of [...people, await study.join('reviewer'), await study.join('reviewer')])
      await person.reviewAll((answer) => labelsFor(answer, 0))
    for (const dispute of await adjudicator.disputes()) await adjudicator.resolve(dispute, labelsFor(dispute, 0))
    const files = await study.exported()
    const reviewers = [...groupBy(rowsIn(files, 'reviews.jsonl'), answerKey).values()]
    expect(reviewers.map((own) => [own.length, own[0].reviewer === own[1].reviewer])).toEqual(Array(4).fill([2, false]))
    expect((await study.report()).gates.filter(({ passed }) => !passed)).toEqual([])
    expect([...historyFaults(read(files), rowsIn(files, 'events.jsonl'), files)]).toEqual([])
  })
  await fc.assert(property, { numRuns: histories(8), endOnFailure: true })
}, 120_000)
