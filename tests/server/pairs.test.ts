import { describe, expect, it } from 'vitest'
import { OVERALL } from '@/lib/present/checks'
import { readPractice } from '@/lib/server/views/read-practice'
import { studyOf } from '../../lib/folder/assemble'
import { parseFolder } from '../../lib/folder/parse'
import { opponentsTable } from '../../lib/present/behind/pairs'
import { historyFaults } from '../../lib/release/history'
import { COMMAND_LINE } from '../../lib/server/access/actor'
import { excludeQuestion } from '../../lib/server/amend/exclude-question'
import { saveRun, withdrawSystem } from '../../lib/server/amend/runs'
import { setSample } from '../../lib/server/amend/sample'
import { setAsideReviews } from '../../lib/server/amend/set-aside-reviews'
import { saveSettings } from '../../lib/server/amend/settings'
import { exportLabels } from '../../lib/server/publish/export-labels'
import { exportStudy } from '../../lib/server/publish/export-study'
import { freezeRelease } from '../../lib/server/publish/freeze-release'
import { unblindSelf } from '../../lib/server/sight/moves'
import { readReport } from '../../lib/server/sight/report'
import { listPairs } from '../../lib/server/views/list-pairs'
import { readOverview } from '../../lib/server/views/overview'
import { readAgreement, readCare } from '../../lib/server/views/read-agreement'
import { attemptPractice, takePractice } from '../../lib/server/work/practise'
import { readReview } from '../../lib/server/work/read-review'
import { addPractice, labelPractice } from '../../lib/server/work/set-up-practice'
import { answersOf, better, duels } from '../support/duels'
import { unpacked } from '../support/packed'
import { frozen, text } from '../support/releases'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const figures = ({ systems, preferences, status }) => ({
  status,
  preferences,
  systems: systems.map(({ id, metrics, rank }) => [id, metrics['preference:overall'], rank]),
})
const live = async ({ name }) => figures(await readReport(COMMAND_LINE, { name }))
const change = ({ name }, settings) => saveSettings(COMMAND_LINE, { name, settings, reason: 'Needed.', reopen: true })

async function reviewed(folder = duels()) {
  const study = await createStudy(folder)
  const people = [await study.join('reviewer'), await study.join('reviewer')]
  const seen = [await people[0].reviewAll(better), await people[1].reviewAll(better)]
  return { study, people, seen }
}

async function expectRoundTrip(study) {
  const files = await study.exported()
  const report = figures(await study.report())
  expect(await live(study)).toEqual(report)
  expect(await live(await createStudy(files))).toEqual(report)
  expect((await study.add(files)).changed).toBe(false)
  const folder = parseFolder(files)
  expect([...historyFaults(studyOf(folder), folder.events, files)]).toEqual([])
  return report
}

describe('pairs', () => {
  it('go through the queue to an official ranking, with each reviewer’s own sides', async () => {
    const study = await createStudy(duels(['Avocet', 'Bittern', 'Curlew'], 12))
    expect(study.summary).toMatchObject({ added: { pairs: 36 }, reviews_wanted: 72, pair_reviews_wanted: 72 })
    expect((await live(study)).status).toBe('preview')
    const [ann, bo] = [await study.join('reviewer'), await study.join('reviewer')]
    const [first] = await ann.queue()
    expect(first.answer).toBeUndefined()
    expect(first.checks).toMatchObject([{ id: 'preference:overall', options: ['a', 'tie', 'b'] }])
    expect((await ann.queue())[0].answers).toEqual(first.answers)
    const seen = [await ann.reviewAll(better), await bo.reviewAll(better)]
    expect(JSON.stringify(seen)).not.toMatch(/Avocet|Bittern|Curlew/)
    expect((await readReview(ann.actor, { id: first.id })).assignment.answers).toEqual(first.answers)
    expect(new Set(seen.flat().map(({ answers }) => answers.join())).size).toBeGreaterThan(36)
    const report = await expectRoundTrip(study)
    expect(report).toMatchObject({ status: 'official', preferences: [{ pairs: 36, votes: 72, percent: 1 }] })
    expect(report.systems.map(([id, , rank]) => [id, rank.best])).toEqual([
      ['Curlew', 1],
      ['Bittern', 2],
      ['Avocet', 3],
    ])
    expect((await freezeRelease(COMMAND_LINE, { name: study.name, release: 'v1', official: true })).status).toBe(
      'official',
    )
    const { body } = await exportLabels(COMMAND_LINE, {
      name: study.name,
      set: 'preferences',
      format: 'jsonl',
      system: 'Curlew',
      unblind: true,
    })
    expect(
      Buffer.concat([...body])
        .toString()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).winner),
    ).toEqual(Array(48).fill('Curlew'))
    const bare = await unpacked(exportStudy(COMMAND_LINE, { name: study.name, unblind: false, human_labels: false }))
    expect([bare.has('pairs.jsonl'), bare.has('preferences.jsonl')]).toEqual([true, false])
  })

  it('are never disputes, and a changed side shows against the history', async () => {
    const study = await createStudy(duels())
    const [ann, bo] = [await study.join('reviewer'), await study.join('reviewer')]
    await ann.reviewAll(better)
    await bo.reviewAll(() => ({ 'preference:overall': 'tie' }))
    expect(await (await study.join('adjudicator')).disputes()).toEqual([])
    expect((await expectRoundTrip(study)).status).toBe('official')
    const files = await study.exported()
    const folder = parseFolder(files)
    const row = folder.preferences.find(({ labels }) => labels.overall !== 'tie')
    ;[row.a, row.b] = [row.b, row.a]
    expect([...historyFaults(studyOf(folder), folder.events, files)]).toHaveLength(2)
  })

  it('with the same two texts are judged once, and nobody is asked about equal or empty ones', async () => {
    const folder = duels(['Avocet', 'Bittern', 'Curlew', 'Dunlin'], 1)
    folder.answers[1].text = folder.answers[0].text
    folder.answers[3].text = ''
    const { study, seen } = await reviewed(folder)
    expect(seen[0]).toHaveLength(1)
    expect((await expectRoundTrip(study)).preferences).toMatchObject([{ pairs: 6, votes: 4 }])
  })

  it('come beside answers where the rubric has checks too', async () => {
    const { study, people } = await reviewed()
    await change(study, { rubric: { safety: true } })
    expect(await people[0].reviewAll(() => ({ safety: 'safe' }))).toHaveLength(6)
  })

  it('are made for a later system, and not handed to someone who knows their other answer', async () => {
    const { study, people } = await reviewed()
    const owner = await study.join('owner', 'reviewer')
    await unblindSelf(owner.actor, { name: study.name, unblind: true })
    expect((await study.add({ answers: answersOf('Dunlin', 3, 2) })).added.pairs).toBe(6)
    expect(await owner.queue()).toEqual([])
    for (const person of people) expect(await person.reviewAll(better)).toHaveLength(6)
    expect(await listPairs(owner.actor, study.name, { system: 'Curlew', page: 1 })).toMatchObject({
      total: 4,
      isBlind: true,
    })
    expect((await listPairs(owner.actor, study.name, { system: 'Dunlin', page: 1 })).rows).toEqual([])
    expect(await readReport(owner.actor, { name: study.name }, false)).toMatchObject({
      blind: true,
      preferences: [{ votes: 12 }],
    })
    expect((await expectRoundTrip(study)).systems[0][0]).toBe('Dunlin')
  })

  it('of a replaced run are judged again only where the text changed', async () => {
    const { study, people } = await reviewed()
    const answers = answersOf('Avocet', 0, 2)
    answers[0].text = 'Another answer, worth 9.'
    expect((await study.add({ answers }, { replaceRuns: 'Measured again.' })).retired.preferences).toBe(4)
    expect(await study.rows('retired/preferences')).toHaveLength(4)
    for (const person of people) expect(await person.reviewAll(better)).toHaveLength(2)
    expect((await expectRoundTrip(study)).status).toBe('official')
  })

  it('are made up again when a system is withdrawn, and leave with an excluded question', async () => {
    const folder = duels(['Avocet', 'Bittern', 'Curlew', 'Dunlin', 'Egret', 'Fulmar'], 3)
    const { study, people } = await reviewed(folder)
    await withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Curlew', reason: 'Asked to.' })
    await excludeQuestion(COMMAND_LINE, { name: study.name, question: 'q0', reason: 'Unclear.' })
    for (const person of people) await person.reviewAll(better)
    expect(JSON.stringify(await study.rows('pairs'))).not.toMatch(/Curlew|q0/)
    const report = await expectRoundTrip(study)
    expect(report.status).toBe('official')
    const { progress } = await readOverview((await study.join('owner')).actor, study.name)
    expect(progress).toMatchObject({ reviewsDone: report.preferences[0].votes, reviewsWanted: 0 })
  })

  it('follow a mask until one with that answer is handed out', async () => {
    const folder = duels(['Avocet', 'Bittern'], 8)
    for (const answer of folder.answers) answer.text += ' Zorbix helped.'
    const study = await createStudy(folder)
    const ann = await study.join('reviewer')
    await ann.queue()
    await saveRun(COMMAND_LINE, {
      name: study.name,
      run: { system: 'Avocet', aliases: ['Zorbix'] },
      reason: 'Its name.',
    })
    const seen = await ann.reviewAll(better)
    expect(seen.map(({ answers }) => answers.join().includes('Zorbix'))).toEqual([...Array(6).fill(true), false, false])
    await (await study.join('reviewer')).reviewAll(better)
    expect((await expectRoundTrip(study)).status).toBe('official')
  })

  it('go to others when their reviewer is set aside', async () => {
    const { study, people } = await reviewed()
    await setAsideReviews(COMMAND_LINE, { name: study.name, member: 'reviewer-1', reason: 'Careless.' })
    expect(await study.rows('retired/preferences')).toHaveLength(6)
    expect(await people[0].queue()).toEqual([])
    expect(await (await study.join('reviewer')).reviewAll(better)).toHaveLength(6)
    expect((await expectRoundTrip(study)).status).toBe('official')
  })

  it('are reopened for a new prompt alone, on the same sides, and come and go with the rubric', async () => {
    const { study, people, seen } = await reviewed()
    await change(study, { rubric: { preferences: [OVERALL, { id: 'tone', prompt: 'Which is kinder?' }] } })
    const again = await people[0].reviewAll(() => ({ 'preference:tone': 'a' }))
    expect(again.map(({ answers }) => answers.join()).sort()).toEqual(
      seen[0].map(({ answers }) => answers.join()).sort(),
    )
    await people[1].reviewAll(() => ({ 'preference:tone': 'a' }))
    expect((await expectRoundTrip(study)).preferences[1]).toMatchObject({ votes: 12, first_wins: 1 })

    await change(study, { rubric: { preferences: [], safety: true }, official: { rank_by: 'safety' } })
    expect(await people[0].reviewAll(() => ({ safety: 'safe' }))).toHaveLength(6)
    await change(study, {
      rubric: { preferences: [OVERALL], safety: false },
      official: { rank_by: 'preference:overall' },
    })
    for (const person of people) expect(await person.reviewAll(better)).toHaveLength(6)
    expect((await expectRoundTrip(study)).status).toBe('official')
  })

  it('are asked for in the sample alone, and more when it grows', async () => {
    const folder = duels(['Avocet', 'Bittern'], 50)
    const study = await createStudy({
      ...folder,
      study: { ...folder.study, review: { sample: { share: 0.5, seed: '5eed' } } },
    })
    const people = [await study.join('reviewer'), await study.join('reviewer')]
    const seen = [await people[0].reviewAll(better), await people[1].reviewAll(better)]
    const { status, sample, preferences } = await readReport(COMMAND_LINE, { name: study.name })
    expect([status, seen[0].length, preferences[0].pairs]).toEqual(['official', sample.clusters, sample.clusters])
    await setSample(COMMAND_LINE, { name: study.name, reviews: 100, reason: 'More time.' })
    expect(await people[0].reviewAll(better)).toHaveLength(50 - sample.clusters)
  })

  it('keep votes that came before the answers', async () => {
    const { answers, ...folder } = duels(['Avocet', 'Bittern'], 1)
    const vote = { question: 'q0', a: 'Avocet', b: 'Bittern', kind: 'human', labels: { overall: 'b' } }
    const study = await createStudy({
      ...folder,
      runs: [{ system: 'Avocet' }, { system: 'Bittern' }],
      preferences: ['x', 'y'].map((reviewer) => ({ ...vote, reviewer })),
    })
    const before = await live(study)
    await study.add({ answers })
    expect((await expectRoundTrip(study)).systems).toEqual(before.systems)
    expect(before.systems[0][0]).toBe('Bittern')
  })
})

it('a written pair is practised side by side, and bars the study’s pairs with either text', async () => {
  const study = await createStudy(duels())
  const [text, rival] = ['An answer to 0, worth 0.', 'A written one.']
  await addPractice(COMMAND_LINE, { name: study.name, question: 'q0', text, rival })
  const [{ id }] = (await readPractice((await study.join('owner')).actor, study.name)).answers
  const right = { name: study.name, id, labels: { 'preference:overall': 'b' } }
  await labelPractice(COMMAND_LINE, right)
  const ann = await study.join('reviewer')
  expect((await takePractice(ann.actor, { name: study.name })).next.answers).toEqual([text, rival])
  await attemptPractice(ann.actor, right)
  expect(await ann.reviewAll(better)).toHaveLength(4)
})

describe('figures from pairs', () => {
  it('count in agreement and reviewer care, and open their pairs', async () => {
    const study = await createStudy(duels())
    const [{ name }, owner] = [study, await study.join('owner')]
    await (await study.join('reviewer')).reviewAll(better)
    const hasty = await study.join('reviewer')
    let [differ, [next]] = [0, await hasty.queue()]
    for (; next; [next] = (await hasty.review(next, { 'preference:overall': 'a' }, { active_ms: 50 })).assignments)
      differ += better(next)['preference:overall'] !== 'a'
    const share = expect.closeTo(1 - differ / 6)
    expect((await readAgreement(owner.actor, name)).preferences).toEqual([
      { id: 'overall', units: 6, disagreements: differ, percent: share },
    ])
    expect(await readCare(owner.actor, name)).toMatchObject([
      { reviews: 6, withOthers: share, isHasty: false },
      { reviews: 6, withOthers: share, isHasty: true, isUniform: true },
    ])
    const list = (filter) => listPairs(owner.actor, name, { ...filter, page: 1 })
    expect(await list({ which: 'compared' })).toMatchObject({ total: 0, report: null })
    await unblindSelf(owner.actor, { name, unblind: true })
    const { total, report } = await list({ which: 'split' })
    expect(total).toBe(differ)
    const sided = await list({ which: 'sided' })
    const firsts = sided.rows.flatMap(({ preferences }) => preferences).filter(({ winner, first }) => winner === first)
    expect([(await list({ which: 'tied' })).total, firsts.length / 12]).toEqual([0, report.preferences[0].first_wins])
    for (const { id, metrics } of report.systems) {
      const chances = opponentsTable(report, report.preferences[0], id).rows.map((row) => parseFloat(row.at(-1)))
      expect((chances[0] + chances[1]) / 200).toBeCloseTo(metrics['preference:overall'].value, 2)
    }
  })

  it('a release says that a later system could be told in its pairs', async () => {
    const { study, people } = await reviewed()
    const page = async () =>
      text(frozen(await study.exported(), { events: await study.rows('events') }).files, 'RELEASE.md')
    expect(await page()).not.toContain('could have told')
    await study.add({ answers: answersOf('Dunlin', 3, 2) })
    await people[0].reviewAll(better)
    expect(await page()).toContain('In up to 6 later preferences, the reviewer had read one of the two answers')
  })
})
