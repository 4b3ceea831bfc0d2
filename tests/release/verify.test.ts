import { fromMarkdown } from 'mdast-util-from-markdown'
import { describe, expect, test } from 'vitest'
import { readReleaseFiles } from '@/lib/folder/disk'
import { sha256 } from '@/lib/folder/files'
import { unzipFolder } from '@/lib/folder/zip'
import { verify } from '@/lib/release/verify'
import { zipFolder } from '../support/packed'
import { failing, frozen, rehash, replace, text } from '../support/releases'
import { faultsOf, GOOD, POOR, reviewed } from '../support/studies'

const official = () =>
  reviewed({ questions: 10 }, (answer) => (answer.system === 'Quillon 2B' && answer.question < 'q8' ? POOR : GOOD))
const preview = () => ({ ...official(), runs: [] })

test('a release verifies, as a folder and as a zip, and only with its own digest', async () => {
  const { files, digest } = frozen(official())
  expect(verify(files, digest).passed).toBe(true)
  expect(verify(unzipFolder('v1.zip', await zipFolder('v1', files)), digest).passed).toBe(true)
  expect(failing(files, '0'.repeat(64))).toEqual(['digest'])
})

test('the same input freezes to the same bytes', async () => {
  const [first, second] = [frozen(official()).files, frozen(official()).files]
  expect(Buffer.compare(await zipFolder('v1', first), await zipFolder('v1', second))).toBe(0)
})

test.each([
  ['release-1', '35672e9e427d424a98fb6b08308d8e451c40a7816041aa96e23a47859e91ae76'],
  ['0.2.0/again.zip', '131fcad3e5a8ad7932dfbdc815f8543a5d202473f9288fb256483c37cb437e4f'],
  ['0.2.0/scale.zip', '1a8c535d9975ed7859a73b282cb73ef0e7dbfbd0bfdc60075e4c1d711fb40bb5'],
  ['0.2.0/sample.zip', '963ae320f6f53a65a7400260363f23e2803f20a0a616840eeacba353032d0be5'],
  ['0.2.0/pairs.zip', '16a7196b623f10f38b575fa45d22087d3c7c4d5b1cbeadf336cfca275fd24449'],
])('%s, frozen by an earlier version, still verifies', async (name, digest) => {
  const verification = verify(await readReleaseFiles(`tests/fixtures/${name}`), digest)
  expect(verification.checks.flatMap(({ faults }) => faults ?? [])).toEqual([])
  expect(verification.passed).toBe(true)
})

test('a check with nothing to check is not passed, and fails nothing', () => {
  const { passed, checks } = verify(frozen(official()).files)
  expect([passed, checks.find(({ id }) => id === 'history').faults]).toEqual([true, null])
})

test('what a file manager leaves is ignored, also beside the folder', () => {
  const { files, digest } = frozen(official())
  const zipped = new Map([...files].map(([path, bytes]) => [`v1/${path}`, bytes]))
  for (const path of [
    '.DS_Store',
    'v1/templates/.DS_Store',
    'v1/Thumbs.db',
    'v1/desktop.ini',
    '__MACOSX/v1/._index.html',
  ])
    zipped.set(path, Buffer.from('x'))
  expect(verify(zipped, digest).passed).toBe(true)
  expect(failing(zipped.set('v1/not.DS_Store', Buffer.from('x')))).toEqual(['files'])
})

describe('a release of format 1', () => {
  const first = () => readReleaseFiles('tests/fixtures/release-1')

  test.each([
    ['a gate’s sentence', 'report.json', 'No dispute is open.', 'None is open.', []],
    ['a page’s other text', 'RELEASE.md', 'Check it yourself', 'How to check', []],
    ['a field left out', 'report.json', '"blinding": null,', '', ['report']],
    ['a figure in Markdown', 'RELEASE.md', '| 100.0% (', '| 99.0% (', ['pages']],
    ['a figure in HTML', 'index.html', '>100.0%<small>', '>99.0%<small>', ['pages']],
    ['a column’s name', 'RELEASE.md', '| Fact recall |', '| Safety |', ['pages']],
    ['the status', 'index.html', 'Status: official.', 'Status: preview.', ['pages']],
  ])('with %s edited and hashed again', async (_, path, from, to, checks) => {
    const files = await first()
    replace(files, path, from, to)
    rehash(files)
    expect(failing(files)).toEqual(checks)
  })

  test('says how little of its pages is checked, and can be superseded', async () => {
    const before = await first()
    expect(verify(before).checks.at(-1).claim).toContain('other text is not checked')
    const { files } = frozen(official(), { previous: { files: before, isSuperseded: true }, reason: 'Run again' })
    expect(text(files, 'RELEASE.md')).toContain(`whose digest is ${sha256(before.get('manifest.json'))}`)
    expect(verify(files).passed).toBe(true)
  })
})

describe('edits', () => {
  test('one changed byte in any file fails', () => {
    const { files } = frozen(official())
    for (const [path, bytes] of files) {
      const changed = Buffer.from(bytes)
      changed[changed.length >> 1] ^= 1
      expect(verify(new Map(files).set(path, changed)).passed, path).toBe(false)
    }
  })

  test('any missing file fails, and every mismatch is listed', () => {
    const { files } = frozen(official())
    for (const path of files.keys())
      expect(verify(new Map([...files].filter(([other]) => other !== path))).passed, path).toBe(false)
    files.delete('index.html')
    files.set('notes.txt', Buffer.from('x')).set('.gitattributes', Buffer.from('x'))
    expect(verify(files).checks.find(({ id }) => id === 'files').faults).toEqual([
      '.gitattributes has changed',
      'index.html is missing',
      'notes.txt is not in the manifest',
    ])
  })

  test.each([
    ['a score', official, (files) => replace(files, 'report.json', '"value": 0.2,', '"value": 0.9,'), ['report']],
    ['a rank', official, (files) => replace(files, 'report.json', '"worst": 2', '"worst": 1'), ['report']],
    [
      'a part of the report left out',
      official,
      (files) => replace(files, 'report.json', '"blinding": null,', ''),
      ['report'],
    ],
    ['a label', official, (files) => replace(files, 'reviews.jsonl', 'missing', 'conveyed'), ['report', 'pages']],
    ['a figure on a page', official, (files) => replace(files, 'RELEASE.md', '20.0%', '90.0%'), ['pages']],
    [
      'the status',
      preview,
      (files) => ['report.json', 'manifest.json'].forEach((path) => replace(files, path, '"preview"', '"official"')),
      ['report', 'status'],
    ],
  ])('%s fails, though the hashes are made to fit', (_, folder, edit, checks) => {
    const { files } = frozen(folder())
    edit(files)
    rehash(files)
    expect(failing(files)).toEqual(checks)
  })

  test('pages that follow from edited templates are not taken on trust', () => {
    const { files } = frozen(official())
    for (const path of ['templates/page.mustache', 'RELEASE.md', 'index.html'])
      replace(files, path, 'Check it yourself', 'How to check')
    rehash(files)
    expect(failing(files)).toEqual(['pages'])
  })

  test.each(['../outside', '/etc/hostname', 'a/../../b', 'C:\\x'])('the path %s in a manifest fails', (path) => {
    const { files } = frozen(official())
    rehash(files, [{ path, bytes: 0, sha256: sha256('') }])
    expect(verify(files).checks.find(({ id }) => id === 'files').faults).toEqual([
      expect.stringContaining('leads outside the release'),
    ])
  })
})

describe('the pages', () => {
  test('an official release says who beats whom, and a preview gives no ranks', () => {
    expect(text(frozen(official()).files, 'RELEASE.md')).toMatch(
      /Zorvex 1B beats every other system[^]*\| 1st \| Zorvex 1B/,
    )
    const page = text(frozen(preview()).files, 'RELEASE.md')
    expect(page).toContain('The gate “Disclosures” fails.')
    expect(page).not.toMatch(/1st|beats|\| Rank/)
    expect(faultsOf(() => frozen(preview(), { official: true }))).toContain('not official yet')
  })

  test('users’ text stays text', () => {
    const hostile = '<img src=x> [a](http://x) **b** `c` | # d {{title}}'
    const folder = reviewed({
      systems: [hostile, '1. - x', '## x', '> y'],
      study: { title: hostile, scope: `${hostile}\n\n# Heading` },
    })
    const { files } = frozen(folder)
    expect(text(files, 'index.html')).not.toContain('<img')
    const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)]
    const tree = nodes(fromMarkdown(text(files, 'RELEASE.md')))
    expect(tree.filter(({ type }) => ['html', 'link', 'image', 'inlineCode'].includes(type))).toEqual([])
    expect(tree.filter(({ depth }) => depth === 1).map(({ children }) => children[0].value)).toEqual([`${hostile}: v1`])
    expect(verify(files).passed).toBe(true)
  })

  test('a correction names what it supersedes, and what moved', () => {
    const before = frozen(reviewed({ questions: 10 }))
    const { files } = frozen(official(), {
      name: 'v2',
      previous: { files: before.files, isSuperseded: true },
      reason: 'A fact was misread',
    })
    expect(text(files, 'RELEASE.md')).toMatch(
      /Reason: A fact was misread\.[^]*\| Quillon 2B \| Strict pass \| 100.0% \| 20.0% \| −80.0 points \|/,
    )
    expect(verify(files).passed).toBe(true)
  })
})
