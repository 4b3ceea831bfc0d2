import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/domain/limits'
import { studyOf } from '@/lib/folder/assemble'
import { sha256 } from '@/lib/folder/files'
import { batchLines, judgeTasksOf } from '@/lib/folder/judge-tasks'
import { parseFolder } from '@/lib/folder/parse'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { saveSettings } from '@/lib/server/amend/settings'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { twinContent } from '@/lib/server/store/item-rows'
import { readImage } from '@/lib/server/views/read-image'
import { pathOf, png } from '../support/images'
import { frozen, text } from '../support/releases'
import { faultsOf, filesOf, rowsIn } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const [wick, flame] = [png(100), png(150)]
const SAFE = { safety: 'safe' }
const asked = { role: 'user', text: 'Who are you?' }
const answer = (system, more = {}) => ({ system, question: 'q1', text: 'Trim it.', ...more })
const said = (text) => ({ turns: [asked, { role: 'assistant', text, origin: 'private' }] })
const folder = (question = {}, answers = [answer('Zorvex 1B')], format = 2) =>
  filesOf({ questions: [{ id: 'q1', question: 'And now?', ...question }], answers })
    .set('study.json', Buffer.from(JSON.stringify({ format, name: 'talk', statistics: { draws: 10 } })))
    .set('media/zorvex/wick.jpg', wick)
    .set('media/flame', flame)
const read = (files) => studyOf(parseFolder(files))

test('an answer’s own turns are masked and make twins, and stay as shown through an export', async () => {
  const study = await createStudy(
    folder({ turns: [asked] }, [
      answer('Zorvex 1B', said('<think>Hm.</think>I am Zorvex.')),
      answer('Quillon 2B', said('I am Quillon.')),
      answer('Marlow 3B', said('Ask Pipkin.')),
    ]),
  )
  const seen = await (await study.join('reviewer')).reviewAll(() => SAFE)
  expect(seen.map(({ turns }) => turns[1].text).sort()).toEqual(['Ask Pipkin.', 'I am [hidden].'])
  expect(JSON.stringify(seen)).not.toMatch(/Zorvex|Quillon|private/)

  await study.add(filesOf({ answers: [answer('Pipkin')] }))
  const exported = await study.exported()
  expect(rowsIn(exported, 'answers.jsonl')[0].turns[1].text).toContain('Zorvex')
  expect(read(exported).answers.map(({ shown_turns }) => shown_turns?.[1].text)).toEqual([
    'I am [hidden].',
    'I am [hidden].',
    'Ask Pipkin.',
    undefined,
  ])
  expect((await study.add(exported)).added.answers).toBe(0)
  expect(text(frozen(exported).files, 'RELEASE.md')).toMatch(/in 2 answers: .* 2 names were hidden, in 2 answers/)
})

test('an answer with no turns of its own has the twin hash that it had in 0.1.0', () => {
  const { questions, answers } = read(folder({ turns: [asked] }, [answer('a', { turns: [asked], instructions: 'Hi' })]))
  expect(twinContent(questions[0], answers[0]).hash).toBe(sha256('q1\t{"shown":"Trim it.","citations":[]}'))
})

test('instructions reach reviewers only if the owner chooses so before review, and then masked', async () => {
  const answers = [answer('Zorvex 1B', { instructions: 'You are Claude, made by Anthropic. Be brief.' })]
  const [hidden, shown] = [await createStudy(folder({}, answers)), await createStudy(folder({}, answers))]
  const show = ({ name }) =>
    saveSettings(COMMAND_LINE, { name, settings: { review: { show_instructions: true } }, reason: 'Needed.' })
  expect(JSON.stringify(await (await hidden.join('reviewer')).queue())).not.toContain('brief')
  expect(await refusal(show(hidden))).toBe('invalid')
  await show(shown)
  const [{ instructions }] = await (await shown.join('reviewer')).queue()
  expect(instructions).toBe('You are [hidden], made by [hidden]. Be brief.')
  expect(read(await shown.exported()).answers[0].shown_instructions).toBe(instructions)
})

test('images are named by content, served to those who may read them, and go to exports, judges and releases', async () => {
  const files = folder({ question: '', images: ['media/zorvex/wick.jpg'], turns: [{ ...asked, images: ['flame'] }] })
  const study = await createStudy(files)
  const { name } = study
  const [owner, reviewer] = [await study.join('owner'), await study.join('reviewer')]
  const fetched = ({ actor }, bytes) => readImage(actor, { name, image: pathOf(bytes).slice('media/'.length) })
  expect(await refusal(fetched(reviewer, wick))).toBe('not_found')
  expect(await reviewer.queue()).toMatchObject([{ images: [pathOf(wick)], turns: [{ images: [pathOf(flame)] }] }])
  for (const who of [owner, reviewer]) expect((await fetched(who, flame)).body).toEqual([flame])
  expect(await refusal(fetched(await study.join('adjudicator'), wick))).toBe('not_found')
  expect(await refusal(fetched(owner, files.get('answers.jsonl')))).toBe('not_found')
  expect((await study.add(files)).changed).toBe(false)

  const exported = await study.exported()
  expect([...exported.keys()].filter((path) => /media/.test(path))).toEqual([wick, flame].map(pathOf).sort())
  const [line] = batchLines(judgeTasksOf(read(exported), []), 'judge', parseFolder(exported).media)
  const [material, ...images] = JSON.parse(line).body.messages[1].content
  expect(JSON.parse(material.text)).toMatchObject({ conversation: [{ ...asked, images: [1] }], images: [2] })
  expect(images[1].image_url.url).toBe(`data:image/png;base64,${wick.toString('base64')}`)
  expect(await freezeRelease(COMMAND_LINE, { name, release: 'p1' })).toMatchObject({ release: 'p1' })

  await study.add(filesOf({ questions: [{ id: 'q2', question: 'Again?', images: [pathOf(wick)] }] }), {
    amend: 'More.',
  })
  await excludeQuestion(COMMAND_LINE, { name, question: 'q1', reason: 'Blurred.' })
  expect((await (await createStudy(await study.exported())).exported()).get(pathOf(flame))).toEqual(flame)
})

test.each(
  [
    ['https://example.org/a.png', wick, 'nothing is fetched'],
    ['../study.json', wick, 'is not among the files'],
    ['a.png', Buffer.from('<svg/>'), 'is not a PNG, JPEG, WebP or GIF'],
    ['a.png', wick.subarray(0, 14), 'is not a PNG, JPEG, WebP or GIF'],
    ['a.png', Buffer.concat([wick, Buffer.alloc(LIMITS.imageBytes)]), 'limit of 20 MiB'],
    ['a.png', Buffer.from(wick).fill(1, 16, 24), 'pixels'],
    [pathOf(png(1)), wick, 'there is no file'],
  ].map(([path, bytes, cause]) => ({ path, bytes, cause })),
)('the image $path is refused: $cause', ({ path, bytes, cause }) => {
  const faults = faultsOf(() => read(folder({ images: [path] }).set('media/a.png', bytes)))
  expect(faults).toContain('questions.jsonl')
  expect(faults).toContain(cause)
})

test('in format 1, a field that only shares a name with a conversation’s is kept and not shown', async () => {
  const namesakes = (format) => folder({ turns: ['Hello'] }, [answer('Zorvex 1B', { turns: 3 })], format)
  expect(faultsOf(() => read(namesakes(2)))).toContain('turns: must be a list')
  const study = await createStudy(namesakes(1))
  expect((await (await study.join('reviewer')).queue())[0].turns).toBeUndefined()
  expect(read(await study.exported()).answers[0].turns).toBe(3)
})

test('such fields get another name once the study needs format 2, so that its export imports', async () => {
  const turns = [{ role: 'user', text: 'Look.', images: ['lost.png'] }]
  const files = folder({ turns, images: ['photo.png'] }, [answer('Zorvex 1B', { turns: 3 })], 1)
  const study = await createStudy(new Map([...files].filter(([path]) => !path.startsWith('media/'))))
  const { settings, questions, answers } = read(await study.exported())
  expect([settings.format, answers[0].format_1_turns]).toEqual([2, 3])
  expect(questions[0]).toMatchObject({ format_1_images: ['photo.png'], format_1_turns: turns })
  expect(questions[0].turns).toEqual([{ role: 'user', text: 'Look.' }])
})
