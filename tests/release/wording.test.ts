import { expect, test, vi } from 'vitest'
import { readReleaseFiles } from '@/lib/folder/disk'
import { templatesHash } from '@/lib/release/pages'
import { outline } from '@/lib/release/render'
import { TEMPLATES } from '@/lib/release/templates'
import { PUBLISHED } from '@/lib/release/templates/published'
import { verify } from '@/lib/release/verify'
import { failing, frozen, rehash, replace, text } from '../support/releases'
import { reviewed } from '../support/studies'

const preview = () => ({ ...reviewed(), runs: [] })

test('the hash of today’s templates is listed in lib/release/templates/published.ts', () => {
  expect(PUBLISHED).toContain(templatesHash(TEMPLATES))
})

test('the report has no sentence, and the manifest names the scorer', () => {
  const { files } = frozen(preview())
  expect(text(files, 'report.json')).toContain('"code": "not_disclosed"')
  expect(text(files, 'report.json')).not.toMatch(/\."/)
  expect(JSON.parse(text(files, 'manifest.json'))).toMatchObject({ format: 2, scorer: { version: 2 } })
})

test('a later version rewords a gate and adds report fields, and old and new releases verify', async () => {
  const old = frozen(preview()).files
  const reworded = {
    ...TEMPLATES,
    'faults.mustache': TEMPLATES['faults.mustache'].replace('is not filled in', 'was left blank'),
    'words.json': TEMPLATES['words.json'].replace('Disclosures', 'Declarations'),
  }
  vi.resetModules()
  vi.doMock('@/lib/release/templates', () => ({ TEMPLATES: reworded }))
  vi.doMock('@/lib/release/templates/published', () => ({ PUBLISHED: [...PUBLISHED, templatesHash(reworded)] }))
  vi.doMock('@/lib/release/scored', async (original) => {
    const real = await original()
    function scoreWhole(...args) {
      const scored = real.scoreWhole(...args)
      scored.report.forecast = { clusters: 3 }
      for (const { metrics } of scored.report.systems) metrics.brevity = { value: 0.55, low: 0.4, high: 0.6 }
      return scored
    }
    return { ...real, scoreWhole }
  })
  const later = { ...(await import('@/lib/release/freeze')), ...(await import('@/lib/release/verify')) }
  const { files } = frozen(preview(), {}, later.freeze)

  expect(text(old, 'RELEASE.md')).toContain('“Disclosures” fails. “model_revision” is not filled in')
  expect(text(files, 'RELEASE.md')).toContain('“Declarations” fails. “model_revision” was left blank')
  const first = await readReleaseFiles('tests/fixtures/release-1')
  expect([first, old, files].map((one) => later.verify(one).passed)).toEqual([true, true, true])
  expect(failing(files)).toEqual(['report', 'pages'])

  replace(files, 'report.json', '"value": 0.55,', '"value": 0.9,')
  rehash(files)
  expect(later.verify(files).checks.find(({ id }) => id === 'report').faults[0]).toContain('brevity.value is 0.9')
})

test('a field added to the view cannot change what a template says', () => {
  const say = (template, view) => outline({ 'a.mustache': template }, 'a', view)[0].cells[0]
  const template = '¶ {{#systems}}{{id}} in {{page.title}}{{/systems}}'
  expect(say(template, { title: 'Lamps', systems: [{ id: 'A', title: 'New' }] })).toBe('A in Lamps')
  // Mustache alone would find the outer title, until the day that a system had its own.
  expect(() => say('¶ {{#systems}}{{title}}{{/systems}}', { title: 'Lamps', systems: [{}] })).toThrow('"title"')
})

test('a scorer that this version lacks asks for an upgrade', () => {
  const { files } = frozen(preview())
  replace(files, 'manifest.json', '"version": 2', '"version": 99')
  expect(verify(files).checks[0].faults).toEqual([expect.stringMatching(/scorer\.version.*Upgrade/)])
})

test('a release of format 2 cannot claim the first scorer’s rules', () => {
  const { files } = frozen(preview())
  replace(files, 'manifest.json', '"version": 2', '"version": 1')
  expect(verify(files).checks[0].faults).toEqual([expect.stringContaining('scorer.version')])
})
