import type { z } from 'zod'
import { METRICS } from '../domain/metrics'
import { figureSchema, PATTERNS, type SettingsFault } from '../domain/settings'

const BY_PATTERN = new Map([
  [String(PATTERNS.id), 'must not hold control characters'],
  [String(PATTERNS.study), 'use lower-case letters, digits and hyphens'],
  [String(PATTERNS.release), 'use letters, digits, dots and hyphens, as in preview-v0.1.0'],
])

function byRule(fault: SettingsFault): string {
  switch (fault.rule) {
    case 'repeated_option':
      return 'repeats an option'
    case 'repeated_check':
      return 'repeats a check id'
    case 'repeated_preference':
      return 'repeats an id'
    case 'one_per_option':
      return `needs one for each of the ${fault.options} options`
    case 'one_value':
      return 'needs two different numbers'
    case 'no_values':
      return 'needs values'
    case 'no_weight':
      return 'needs a tier with a weight above 0'
    case 'no_composite':
      return 'is "composite", but the study defines no composite'
    case 'no_figure':
      return `is "${fault.figure}", but the rubric has no such scale or preference`
    case 'dodgeable':
      return `cannot use "${fault.figure}", which has an option with no value: a system could win by dodging the hard questions`
  }
}

/** The words for an issue that one of the settings' own rules raised. */
export function settingsFaultOf(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'custom' && issue.params?.rule) return byRule(issue.params as SettingsFault)
  if (issue.code === 'invalid_format') return BY_PATTERN.get(issue.pattern ?? '')
  if (issue.code === 'invalid_union' && issue.inst === figureSchema)
    return `must be one of ${METRICS.join(', ')}, composite, custom:ID or preference:ID`
}
