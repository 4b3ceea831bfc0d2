import { expect, test } from 'vitest'
import { isSampled } from '@/lib/domain/sample'
import { sha256 } from '@/lib/folder/files'
import { failing, frozen, rehash, replace, text } from '../support/releases'
import { GOOD, human, judge, POOR, sample, score } from '../support/studies'

const review = { sample: { share: 0.4, seed: '5eed', grown: 1 } }
const truth = ({ question }) => (Number(question.slice(1)) % 2 ? GOOD : POOR)

/** The judge is right about Zorvex, and passes all that Quillon says. */
function sampled(study = {}, more = () => ({}), hasJudge = true) {
  const folder = sample({ questions: 100, study: { format: 2, review, ...study } })
  const reviews = folder.answers.flatMap((answer) => [
    ...(hasJudge
      ? [judge(answer, { ...(answer.system === 'Zorvex 1B' ? truth(answer) : GOOD), ...more(answer) })]
      : []),
    ...(isSampled(review, answer.question) ? ['ann', 'bob'] : []).map((who) =>
      human(answer, who, { ...truth(answer), ...more(answer) }),
    ),
  ])
  return { ...folder, reviews }
}
const event = (more) => ({ date: '2001-01-01T00:00:00.000Z', by: null, via: 'command', ...more })
const drawn = event({ type: 'sampled', share: 0.4, seed_sha256: sha256('5eed') })
const page = (folder, events) => text(frozen(folder, { events, official: true }).files, 'RELEASE.md')

test('a release marks its figures as estimates, and says what the judge was worth and where the seed came from', () => {
  const said = page(sampled(), [drawn])
  expect(said).toMatch(/estimates from people’s labels on \d\d of the 100 questions/)
  expect(said).toMatch(/\| Zorvex 1B \| 50.0% \|.*\| 50.0% .* reviews saved \|/)
  expect(said).toMatch(/\| Quillon 2B \| 100.0% \|.*do not follow people’s/)
  expect(said).toContain('The server drew that seed')
  expect(said).toContain('Holm’s correction at 1.25%')
  expect(said).not.toMatch(/mix labels|Wilson/)
  expect(page(sampled(), [event({ type: 'imported', files: [] })])).toContain('came with an imported folder')
  expect(page(sampled({}, undefined, false))).not.toMatch(/not decided|judges were worth/)
})

test('a scale and a composite are estimated too', () => {
  const checks = [{ id: 'clear', prompt: 'Clear?', options: ['1', '5'], values: [1, 5] }]
  const composite = { tiers: [{ id: 'all', weight: 1, inputs: ['recall', 'custom:clear'] }] }
  const rated = (answer) => ({ 'custom:clear': truth(answer) === GOOD ? '5' : '1' })
  const folder = sampled({ rubric: { checks }, composite, official: { rank_by: 'composite' } }, rated)
  const of = (id) => score(folder).estimates.find((one) => one.id === id).systems[1]
  expect([of('custom:clear').judges, of('composite').judges]).toEqual([3, 0.625])
  expect(page(folder)).toMatch(/\| Zorvex 1B \| 62.5% \|.*\| 62.5% .* reviews saved \|/)
})

test('verify draws the sample again, and holds the seed to the history', () => {
  const forged = (path, from, to) => {
    const { files } = frozen(sampled(), { events: [drawn] })
    expect(failing(files)).toEqual([])
    replace(files, path, from, to)
    rehash(files)
    return failing(files)
  }
  expect(forged('sample/draws.jsonl', 'false', 'true')).toEqual(['sample'])
  expect(forged('events.jsonl', sha256('5eed'), sha256('other'))).toEqual(['sample'])
  expect(forged('study.json', '5eed', 'other')).toContain('sample')
})
