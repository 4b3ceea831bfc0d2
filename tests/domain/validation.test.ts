import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { ROUTES } from '@/lib/contracts/routes'
import { METRICS } from '@/lib/domain/metrics'
import { idSchema, releaseNameSchema, settingsSchema, studyNameSchema } from '@/lib/domain/settings'
import { validate } from '@/lib/present/validation'

function faultsIn(schema, value) {
  const faults = []
  validate(schema, value, (fault) => faults.push(fault))
  return faults.join('\n')
}

const ranked = (rank_by) => ({ format: 2, name: 'trial', official: { rank_by } })

test.each([
  [z.string().max(80), 'a'.repeat(81), 'must have at most 80 characters'],
  [z.array(z.string()).min(2), ['a'], 'must have at least 2 items'],
  [z.string().min(1), '', 'must not be empty'],
  [z.number().max(1), 1.5, 'must be at most 1, not 1.5'],
  [z.number().positive(), 0, 'must be above 0, not 0'],
  [z.iso.datetime(), 'today', 'must be a date and time, such as 2027-01-31T09:30:00Z, not "today"'],
  [z.string().regex(/^a/), 'b', 'cannot be "b"'],
  [z.strictObject({}), { seed: 1 }, 'has no field called "seed"'],
  [z.record(z.string().max(2), z.int()), { long: 1 }, 'long: its name must have at most 2 characters'],
  [z.union([z.string(), z.number()]), true, 'must be text or a number, not true'],
  [z.union([z.string(), z.array(z.object({ role: z.string() }))]), [{}], '0.role: is missing'],
  [z.int().refine(() => false), 3, 'cannot be 3'],
  [ROUTES.invite.input, { emails: ['jane'], roles: ['owner'] }, 'emails.0: "jane" is not an email address'],
  [idSchema, 'a\tb', 'must not hold control characters'],
  [studyNameSchema, 'My study', 'use lower-case letters, digits and hyphens'],
  [releaseNameSchema, 'v 1', 'use letters, digits, dots and hyphens, as in preview-v0.1.0'],
  [settingsSchema, ranked('composite'), 'official.rank_by: is "composite", but the study defines no composite'],
  [
    settingsSchema,
    ranked('wit'),
    `official.rank_by: must be one of ${METRICS.join(', ')}, composite, custom:ID or preference:ID`,
  ],
  [
    settingsSchema,
    { ...ranked('recall'), rubric: { checks: [{ id: 'tone', prompt: 'Tone?', options: ['a', 'a'], values: [1] }] } },
    'rubric.checks.0.options: repeats an option\nrubric.checks.0.values: needs one for each of the 2 options\nrubric.checks.0.values: needs two different numbers',
  ],
])('a fault is put in plain words, case %#', (schema, value, words) => {
  expect(faultsIn(schema, value)).toBe(words)
})

test('no route refuses anything in the validator’s own words', () => {
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('', 'a'.repeat(5000), -1, 1e300, []))
  fc.assert(
    fc.property(odd, (value) => {
      for (const { input } of Object.values(ROUTES)) {
        const body = Object.fromEntries(Object.keys(input.shape ?? {}).map((field) => [field, value]))
        expect(faultsIn(input, body)).not.toMatch(/Too (big|small)|Invalid |Unrecognized|expected /)
      }
    }),
  )
})
