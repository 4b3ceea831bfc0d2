import type { PAY, Seat } from '../domain/allocation/seats'
import type { CareFlag } from '../domain/reviewer-care'

export const STATUS_NAMES: Record<Seat | 'member' | 'removed', string> = {
  working: 'At work',
  completed: 'Completed',
  left: 'Left early',
  failed_practice: 'Failed practice',
  no_work: 'Found no work',
  set_aside: 'Set aside',
  member: 'Member',
  removed: 'Removed',
}

export const PAY_NAMES: Record<(typeof PAY)[number], string> = {
  yes: 'Yes',
  part: 'In part',
  no: 'No',
  not_yet: 'Not yet',
}

export const FLAG_NAMES: Record<CareFlag, string> = {
  failed_checks: 'Fails attention checks',
  same_label: 'Same label throughout',
  hasty: 'Implausibly fast',
}
