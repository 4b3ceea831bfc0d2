import { describe, expect, test } from 'vitest'
import { labelsHash } from '@/lib/folder/files'
import { verify } from '@/lib/release/verify'
import { failing, frozen, rehash, replace, text } from '../support/releases'
import { faultsOf, GOOD, named, POOR, reviewed, rowsIn, sample } from '../support/studies'

const dated = (events) =>
  events.flat().map((event, at) => ({
    date: new Date(Date.UTC(2030, 0, 2, 9, at)).toISOString(),
    by: null,
    via: 'page',
    ...event,
  }))

/** Ann owns the study, and she and Bob each review its two answers on the pages. */
function inApp() {
  const folder = reviewed({ questions: 1 })
  for (const review of folder.reviews) review.via = 'page'
  const reviewsBy = (by) =>
    folder.answers.map((answer) => ({
      type: 'reviewed',
      by,
      answer: named(answer),
      version: 1,
      counted: true,
      labels: labelsHash(GOOD),
    }))
  const joined = { type: 'joined', member: 'ann', roles: ['owner'] }
  return { folder, joined, ann: reviewsBy('ann'), bob: reviewsBy('bob'), answer: named(folder.answers[0]) }
}

function pageOf(folder, ...events) {
  const { files } = frozen(folder, { events: dated(events) })
  expect(failing(files)).toEqual([])
  return text(files, 'RELEASE.md')
}

describe('who could see what', () => {
  const { folder, joined, ann, bob } = inApp()
  const exported = { type: 'exported', via: 'command', review_open: true }

  test('says who was unblinded and when, and takes practice for no more than a bar', () => {
    const unblinded = { type: 'unblinded', by: 'ann', answers: 2, by_way_of: 'page' }
    expect(pageOf(folder, joined, ann, bob, { type: 'of_a_later_version' })).toContain('Nobody was unblinded')
    const page = pageOf(folder, joined, ann, bob, unblinded)
    expect(page).toContain('ann on 2030-01-02 09:05 UTC (2 answers)')
    expect(page).not.toContain('Nobody was unblinded')
    expect(pageOf(folder, joined, { ...unblinded, answers: 1, by_way_of: 'practice' }, ann, bob)).toMatch(
      /by way of the practice round.*ann.*\n- Nobody was unblinded in the app beyond that/,
    )
  })

  test.each([
    ['an export', [joined, bob, ann[0], { ...exported, human_labels: true }, ann[1]], '4 labels'],
    ['an export by 0.1.0', [joined, bob, exported, ann], '8 labels'],
    ['a backup', [joined, ann, { type: 'backed_up', via: 'command' }, bob], 'none of the labels'],
    [
      'an export, and giving up the role',
      [joined, bob, exported, { ...joined, type: 'roles_changed', roles: [] }, ann],
      '8 labels',
    ],
    [
      'giving up the role, and an export',
      [joined, bob, { ...joined, type: 'roles_changed', roles: [] }, exported, ann],
      'none of the labels',
    ],
  ])('counts owners’ labels after %s on the command line', (_, events, count) => {
    const page = pageOf(folder, ...events)
    expect(page).toContain(`owners gave or changed ${count}`)
    expect(page).not.toContain('Nobody was unblinded')
  })

  test('a copy with no human label in it unblinds nobody', () => {
    const page = pageOf(
      folder,
      joined,
      { type: 'backed_up', via: 'command' },
      bob,
      { ...exported, human_labels: false },
      ann,
    )
    expect(page).toContain('Nobody was unblinded')
  })

  test('names the reviewers who imported or downloaded files', () => {
    const imported = { type: 'imported', by: 'ann', files: [] }
    const download = (by) => ({ type: 'release_downloaded', by, release: 'p1', human_labels: false })
    expect(pageOf(folder, imported, download('bob'), download('cy'), ann, bob)).toContain(
      '- ann and bob gave labels and also imported',
    )
  })

  test('counts the checks that were labelled again after a consensus', () => {
    const again = reviewed({ questions: 1 })
    for (const review of again.reviews.slice(0, 2)) review.after_consensus = ['fact:f1', 'safety']
    expect(pageOf(again)).toContain('2 checks were reopened after a consensus')
  })
})

describe('a check that is sent back', () => {
  const { folder, joined, ann, bob, answer } = inApp()
  const [reason, labels] = ['The second step is not there.', { 'fact:f2': 'missing' }]
  const row = { ...answer, by: ['ann'], labels: { 'fact:f2': null }, reason, via: 'page' }
  const ruling = { ...answer, by: ['cy'], labels, reason: 'Agreed.', blind: true, via: 'page' }
  const sent = { type: 'sent_back', by: 'ann', answer, checks: ['fact:f2'], reason }
  const cancelled = { ...sent, type: 'send_back_cancelled', reason: undefined }
  const resolved = { type: 'resolved', by: 'cy', answer, labels: labelsHash(labels) }
  const release = (adjudications, more, before) =>
    frozen(
      { ...folder, adjudications },
      { events: dated([joined, ann, bob, more]), previous: before && { files: before.files } },
    )
  const changed = ({ files }) => rowsIn(files, 'changed-labels.jsonl')

  test('must agree with its event', () => {
    expect(failing(release([row], [sent]).files)).toEqual([])
    expect(failing(release([], [sent, cancelled]).files)).toEqual([])
    for (const [rows, events] of [
      [[row], []],
      [[row], [sent, cancelled]],
      [[{ ...row, reason: 'Other.' }], [sent]],
    ])
      expect(faultsOf(() => release(rows, events))).toContain('was not sent back by ann')
    expect(faultsOf(() => release([], [sent]))).toContain('its row is missing')
  })

  test('is listed by the next release, with the reason, whether or not one came in between', () => {
    const first = release([], [])
    const open = release([row], [sent], first)
    const after = (before) => release([row, ruling], [sent, resolved], before)
    const change = { ...answer, check: 'fact:f2', reason }
    expect([open, after(first), after(open), after(after(first))].map(changed)).toEqual([
      [{ ...change, before: 'conveyed', after: null }],
      [{ ...change, before: 'conveyed', after: 'missing' }],
      [{ ...change, before: null, after: 'missing' }],
      [],
    ])
    const { files } = after(first)
    expect(text(files, 'RELEASE.md')).toContain(`| Zorvex 1B | 7717 | q1 | fact:f2 | conveyed | missing | ${reason} |`)
    expect(verify(files).passed).toBe(true)
    replace(files, 'changed-labels.jsonl', '"missing"', '"contradicted"')
    rehash(files)
    expect(failing(files)).toEqual(['changes', 'pages'])
  })
})

test('every changed label is in the file, and the first of them on the page', () => {
  const before = frozen(reviewed({ questions: 30 }))
  const { files } = frozen(
    reviewed({ questions: 30 }, () => POOR),
    { previous: { files: before.files } },
  )
  expect(rowsIn(files, 'changed-labels.jsonl')).toHaveLength(60)
  expect(text(files, 'RELEASE.md')).toMatch(/This release follows v1[^]*60 labels changed\. Some are listed here/)
})

test('a release without human labels does not give away those of the one that it follows', () => {
  const { files } = frozen(sample(), { previous: { files: frozen(reviewed()).files } })
  expect([...files.keys()].filter((path) => text(files, path).includes('"conveyed"'))).toEqual([])
})
