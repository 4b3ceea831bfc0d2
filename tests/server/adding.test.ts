import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { loadTouched } from '@/lib/server/intake/load-touched'
import { readFiles } from '@/lib/server/intake/read-files'
import { filesOf, judge, POOR, reviewed, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const STUDY = { rubric: { citations: true }, review: { sample: { seed: 'fixed', share: 0.5 } } }

/** Half is sampled. Quillon has no run row. The last answers have no review, and two of them mention a later system. */
function base() {
  const folder = reviewed({ questions: 12, study: STUDY })
  folder.runs.pop()
  folder.reviews = folder.reviews.filter(({ question }) => Number(question.slice(1)) < 7)
  for (const answer of folder.answers.slice(6, 12)) answer.text += ' I am MARLOVIX, a language model. Ask Marlovix 3B.'
  return folder
}

function newcomer() {
  const { runs, answers } = sample({ questions: 11, systems: ['Marlovix 3B'] })
  answers[0].text = base().answers[0].text
  return { runs, answers }
}

const CHANGES = {
  'a new system, with a twin': [newcomer(), {}],
  'a judge’s reviews': [
    {
      reviews: base()
        .answers.slice(0, 3)
        .map((answer) => judge(answer, POOR)),
    },
    {},
  ],
  'a replaced run': [{ answers: [{ ...base().answers[0], text: base().answers[12].text }] }, { replaceRuns: 'Again.' }],
  'a changed question': [
    { questions: [{ ...base().questions[0], facts: base().questions[0].facts.slice(1) }] },
    { amend: 'Wrong.' },
  ],
}

test.each(Object.keys(CHANGES))('%s comes to the same as with the whole study read', async (change) => {
  const [rows, options] = CHANGES[change]
  const results = []
  // A study.json makes the import read everything.
  for (const more of [rows, { ...rows, study: base().study }]) {
    const study = await createStudy(base())
    const summary = { ...(await study.add(more, options)), study: '' }
    results.push({ summary, answers: await study.rows('answers'), reviews: await study.rows('reviews') })
  }
  expect(results[0].summary.changed).toBe(true)
  expect(results[0]).toEqual(results[1])
})

test('adding a system reads no answer that is reviewed already', async () => {
  const { name } = await createStudy(reviewed({ questions: 12 }))
  const request = { files: filesOf(newcomer()), study: name }
  const { stored } = await loadTouched(COMMAND_LINE, request, await readFiles(COMMAND_LINE, request.files, request), [])
  expect([stored.answers.length, stored.unread]).toEqual([0, 24])
})
