import { describe, expect, test } from 'vitest'
import { sha256 } from '@/lib/folder/files'
import { unzipFolder } from '@/lib/folder/zip'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { saveRun, withdrawSystem } from '@/lib/server/amend/runs'
import { decideMask, saveSettings } from '@/lib/server/amend/settings'
import { db } from '@/lib/server/db/database'
import { linkReviewer } from '@/lib/server/people/link-reviewer'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease } from '@/lib/server/publish/frozen-release'
import { unblindSelf } from '@/lib/server/sight/moves'
import { readOverview } from '@/lib/server/views/overview'
import { filesOf, GOOD, human, judge, named, POOR, reviewed, sample, score } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const twinsAt = (folder, seed) => folder.answers.map((answer) => ({ ...answer, seed }))
const anonymous = (report) =>
  JSON.parse(JSON.stringify({ ...report, study: '' }).replace(/"[\w-]+\+[\w-]+"/g, '"pair"'))

test('an export scores as the folder did, names nobody, and adds nothing when imported again', async () => {
  const folder = reviewed()
  folder.reviews[0].labels = POOR
  folder.adjudications = [
    { ...named(folder.answers[0]), by: ['cy'], labels: { 'fact:f2': 'missing' }, reason: 'Not there.', blind: true },
  ]
  folder.answers.push({ ...folder.answers[0], seed: 2 })
  folder.reviews.push(
    ...folder.reviews.slice(0, 2).map((review) => ({ ...review, seed: 2, copied: true })),
    judge(folder.answers[1], POOR),
  )
  folder.adjudications.push({ ...folder.adjudications[0], seed: 2 })
  const study = await createStudy(folder)
  const files = await study.exported()

  expect(study.summary.twins).toBe(1)
  expect(anonymous(score(files))).toEqual(anonymous(score(folder)))
  expect([...files.values()].join()).not.toMatch(/"(ann|bob|cy)"/)
  expect([(await study.add(folder)).changed, (await study.add(files)).changed]).toEqual([false, false])
  expect(anonymous(await (await createStudy(files)).report())).toEqual(anonymous(score(folder)))
})

test('an import points out a run record whose system has no answers, but not a known system’s next seed', async () => {
  const folder = sample()
  const [run] = folder.runs
  const warned = ({ notes }) => notes.flatMap((note) => /name (.*), with no answers/.exec(note)?.[1] ?? [])
  const study = await createStudy({ ...folder, runs: [...folder.runs, { system: 'Total' }] })
  expect(warned(study.summary)).toEqual(['Total'])

  const bare = await createStudy({ ...folder, runs: [] })
  const runs = [{ ...run, seed: 99 }, { system: 'Sum' }]
  expect(warned(await bare.add({ runs }))).toEqual(['Sum'])

  const early = await createStudy({ ...folder, runs: [...folder.runs, { system: 'Total' }], answers: [] })
  expect(warned(early.summary)).toEqual([])
  expect(warned(await early.add({ answers: folder.answers }))).toEqual(['Total'])
})

test('a bad row, or a dry run, stores nothing', async () => {
  const study = await createStudy()
  const more = sample({ seeds: [2] })
  const before = await db().answer.count()
  expect(await refusal(study.add({ ...more, reviews: [human(more.answers[0], 'ann', { safety: 'safe' })] }))).toBe(
    'invalid',
  )
  expect(await study.add(more, { dryRun: true })).toMatchObject({
    changed: true,
    added: { answers: 6 },
    seeds: [2, 7717],
  })
  expect(await study.add(more, { dryRun: true, study: 'never-made' })).toMatchObject({ created: true })
  expect([await db().answer.count(), await db().study.count({ where: { name: 'never-made' } })]).toEqual([before, 0])
})

test('text that a database dislikes comes back as it was', async () => {
  const folder = sample()
  folder.answers[0].text = 'A NUL \0, half a pair \ud83d, and \'); DROP TABLE "Answer"; -- {"a\\b"}'
  expect((await (await createStudy(folder)).rows('answers'))[0].text).toBe(folder.answers[0].text)
})

test('a release keeps imported files byte for byte, but only the hash of one that names people', async () => {
  const files = filesOf(reviewed())
  files.set('answers.jsonl', Buffer.from(`\ufeff${files.get('answers.jsonl').toString().replaceAll('\n', '\r\n')}`))
  const { name } = await createStudy(files)
  await freezeRelease(COMMAND_LINE, { name, release: 'v1', official: true })
  const release = unzipFolder('v1', Buffer.concat((await downloadRelease(COMMAND_LINE, { name, release: 'v1' })).body))
  expect(Buffer.compare(release.get('source/1/answers.jsonl'), files.get('answers.jsonl'))).toBe(0)
  expect(release.has('source/1/reviews.jsonl')).toBe(false)
  expect(Buffer.from(release.get('events.jsonl')).toString()).toContain(sha256(files.get('reviews.jsonl')))
})

describe('twins', () => {
  test('are reviewed once, and one imported later gets the reviews and the resolution', async () => {
    const folder = sample({ questions: 1 })
    const study = await createStudy({ ...folder, answers: [...folder.answers, ...twinsAt(folder, 2)] })
    expect(await (await study.join('reviewer')).reviewAll()).toHaveLength(2)
    await (await study.join('reviewer')).reviewAll(() => POOR)
    const adjudicator = await study.join('adjudicator')
    for (const dispute of await adjudicator.disputes()) await adjudicator.resolve(dispute)

    expect(await study.add({ answers: twinsAt(folder, 3) })).toMatchObject({ twins: 2, reviews_wanted: 0 })
    const reviews = await study.rows('reviews')
    expect([
      reviews.length,
      reviews.filter((review) => !review.copied).length,
      (await study.rows('adjudications')).length,
    ]).toEqual([12, 4, 6])
    expect((await study.report()).systems[0].metrics.recall.value).toBe(1)
  })

  test('that bring reviews of their own stay apart, whether those come with them or later', async () => {
    const folder = sample({ questions: 1, systems: ['Zorvex 1B'] })
    const answers = [...folder.answers, ...twinsAt(folder, 2)]
    const reviews = answers.flatMap((answer, at) => ['ann', 'bob'].map((who) => human(answer, who, at ? POOR : GOOD)))
    const later = await createStudy({ ...folder, answers })
    await later.add({ reviews })
    for (const study of [later, await createStudy({ ...folder, answers, reviews })]) {
      expect((await study.report()).systems[0].metrics.recall.value).toBe(0.75)
      expect((await study.add({ reviews })).changed).toBe(false)
    }
  })
})

test('twins’ own reviews stay apart when they come in two imports', async () => {
  const folder = sample({ questions: 1, systems: ['Zorvex 1B'] })
  const answers = [...folder.answers, ...twinsAt(folder, 2)]
  const study = await createStudy({ ...folder, answers })
  const batches = answers.map((answer, at) => ({
    reviews: ['a', 'b'].map((who) => human(answer, who + at, at ? POOR : GOOD)),
  }))
  for (const batch of batches) await study.add(batch)
  expect((await study.report()).systems[0].metrics.recall.value).toBe(0.75)
  for (const batch of batches) expect((await study.add(batch)).changed).toBe(false)
})

test('an export from before a revision is refused, and does not make one person two', async () => {
  const study = await createStudy()
  const ann = await study.join('reviewer')
  const [first] = await ann.reviewAll()
  const stale = await study.exported()
  await ann.review(first, POOR)
  expect(await refusal(study.add(stale))).toBe('invalid')
})

test('a release verifies after blind reviews overtake an adjudication, and after a guessed system is withdrawn', async () => {
  const folder = sample({ questions: 1 })
  const [answer] = folder.answers
  const reviews = [human(answer, 'ann', GOOD, { blind: false, guess: 'Quillon 2B' })]
  const study = await createStudy({
    ...folder,
    reviews,
    adjudications: [{ ...named(answer), by: ['cy'], labels: POOR, reason: 'Old.' }],
  })
  for (const reviewer of [await study.join('reviewer'), await study.join('reviewer')]) await reviewer.reviewAll()
  await withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Quillon 2B', reason: 'Wrong weights.' })
  expect((await freezeRelease(COMMAND_LINE, { name: study.name, release: 'v1' })).status).toBe('official')
})

describe('replacing and withdrawing', () => {
  test('a different answer needs a reason; the old rows are retired, and an unchanged text keeps its labels', async () => {
    const folder = reviewed({ systems: ['Zorvex 1B'] })
    const study = await createStudy({
      ...folder,
      reviews: [...folder.reviews, ...folder.answers.map((answer) => judge(answer))],
    })
    const answers = [
      { ...folder.answers[0], ttft_ms: 5 },
      { ...folder.answers[1], text: 'Another way [S1].' },
    ]
    expect(await refusal(study.add({ answers }))).toBe('needs_replacing')
    expect(await study.add({ answers }, { replaceRuns: 'Measured again.' })).toMatchObject({
      reviews_wanted: 2,
      gaps: 1,
    })

    expect((await study.rows('reviews')).map(({ question, kind }) => `${question} ${kind}`)).toEqual([
      'q1 human',
      'q1 human',
      'q1 model',
    ])
    expect([(await study.rows('retired/answers')).length, (await study.rows('retired/reviews')).length]).toEqual([3, 6])
    expect(await study.rows('amendments')).toMatchObject([
      { change: 'Replaced the run of Zorvex 1B at seed 7717.', reason: 'Measured again.' },
    ])
    expect((await (await study.join('reviewer')).queue()).map(({ answer }) => answer)).toEqual(['Another way [S1].'])
    expect((await study.add(await study.exported())).changed).toBe(false)
  })

  test('a withdrawn system is no longer handed out or scored', async () => {
    const study = await createStudy()
    const reviewer = await study.join('reviewer')
    await reviewer.queue()
    await withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Quillon 2B', reason: 'Wrong weights.' })
    expect(await reviewer.reviewAll()).toHaveLength(3)
    expect((await study.report()).systems.map(({ id }) => id)).toEqual(['Zorvex 1B'])
  })

  test('a different review by the same judge is refused', async () => {
    const folder = sample()
    const study = await createStudy({ ...folder, reviews: [judge(folder.answers[0])] })
    expect(await refusal(study.add({ reviews: [judge(folder.answers[0], POOR)] }))).toBe('invalid')
    expect(
      (await study.add({ reviews: [judge(folder.answers[0], POOR, { reviewer: 'judge-y' })] })).added.judge_reviews,
    ).toBe(1)
  })
})

describe('the protocol', () => {
  test('changes freely until the first hand-out, and then by amendment', async () => {
    const folder = sample()
    const study = await createStudy(folder)
    const change = (settings, reason) => saveSettings(COMMAND_LINE, { name: study.name, settings, reason })
    await change({ guidelines: 'Be strict.' })
    expect((await study.add(folder)).changed).toBe(false)
    await (await study.join('reviewer')).queue()

    expect(await refusal(change({ official: { rank_by: 'recall' } }))).toBe('needs_amendment')
    expect(await refusal(study.add({ questions: [{ id: 'q9', question: 'New?' }] }))).toBe('needs_amendment')

    expect(
      await refusal(study.add({ questions: [{ ...folder.questions[0], question: 'Reworded?' }] }, { amend: 'Typo.' })),
    ).toBe('invalid')
    await change({ official: { rank_by: 'recall' } }, 'Strict pass saturates.')

    expect(await study.rows('amendments')).toMatchObject([
      { change: expect.stringContaining('rank_by from "strict_pass" to "recall"') },
    ])
    const hashes = (await study.rows('events')).flatMap(({ protocol }) => protocol ?? [])
    expect(new Set(hashes).size).toBe(2)
  })

  test('asking for a third reviewer hands each answer out once more', async () => {
    const study = await createStudy(reviewed())
    await saveSettings(COMMAND_LINE, { name: study.name, settings: { review: { reviewers: 3 } } })
    expect(await (await study.join('reviewer')).reviewAll()).toHaveLength(6)
    expect(await (await study.join('reviewer')).queue()).toEqual([])
  })
})

describe('masks', () => {
  const saying = (text) => {
    const folder = sample({ questions: 1, systems: ['Osprey 1B'] })
    folder.answers[0].text = text
    return folder
  }
  const shown = async (study) => (await study.rows('answers'))[0].shown

  test('a doubtful word is listed for the owner, whose decision applies', async () => {
    const study = await createStudy(saying('Osprey suggests trimming [S1].'))
    const { actor } = await study.join('owner')
    expect((await readOverview(actor, study.name)).progress.doubtful).toMatchObject([{ word: 'Osprey', answers: 1 }])
    await decideMask(actor, { name: study.name, word: 'Osprey', hide: true })
    expect((await (await study.join('reviewer')).queue())[0].checks.at(-1).claim).toBe(
      '[hidden] suggests trimming [S1].',
    )
    expect((await readOverview(actor, study.name)).progress.doubtful).toEqual([])
  })

  test('whoever was unblinded to an answer stays so when its shown text changes', async () => {
    const study = await createStudy(saying('Osprey suggests trimming [S1].'))
    const owner = await study.join('owner')
    await unblindSelf(owner.actor, { name: study.name, unblind: true })
    await decideMask(owner.actor, { name: study.name, word: 'Osprey', hide: true })
    expect(await owner.queue()).toEqual([])
  })

  test('later names are hidden too, until the answer has been handed out', async () => {
    const study = await createStudy(saying('Ask Quillon, Pipkin or Vantor [S1].'))
    await study.add({ answers: [{ system: 'Quillon 2B', seed: 1, question: 'q1', text: 'No.' }] })
    const alias = (aliases) =>
      saveRun(COMMAND_LINE, {
        name: study.name,
        run: { system: 'Osprey 1B', seed: 7717, aliases },
        reason: 'Another name.',
      })
    await alias(['Pipkin'])
    await (await study.join('reviewer')).queue()
    await alias(['Pipkin', 'Vantor'])
    expect(await shown(study)).toBe('Ask [hidden], [hidden] or Vantor [S1].')
  })

  test('a citation id that names its system is refused', async () => {
    const folder = saying('Trim it.')
    folder.answers[0].citations = [{ id: 'osprey-1b-c1', source: 'S1', claim: 'Trim it.' }]
    expect(await refusal(createStudy(folder))).toBe('invalid')
  })

  test('the owner and the history are told when one system is all that is left', async () => {
    const study = await createStudy(reviewed())
    expect((await study.add(sample({ systems: ['Vantor 3B'] }))).lone_system).toBe(true)
    expect((await readOverview((await study.join('owner')).actor, study.name)).progress.loneSystem).toMatchObject({
      mixed: 0,
    })
    expect((await study.rows('events')).map(({ type }) => type)).toContain('lone_system')
  })
})

test('someone in a file is another person until they are linked', async () => {
  const folder = sample({ questions: 1 })
  const study = await createStudy({ ...folder, reviews: [human(folder.answers[0], 'ann')] })
  const ann = await study.join('reviewer')
  expect(await ann.queue()).toHaveLength(2)
  await linkReviewer(COMMAND_LINE, { name: study.name, member: ann.email, imported: 'ann' })
  expect(await ann.reviewAll()).toHaveLength(1)
  expect(new Set((await study.rows('reviews')).map(({ reviewer }) => reviewer)).size).toBe(1)
})
