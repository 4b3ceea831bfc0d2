import type { ReactNode } from 'react'
import type { Results } from '@/lib/domain/report-schema'
import { MoveDialog } from '../stages/move-dialog'
import { Notice } from '../ui/layout'

export function BlindNotice({ report: { blind, study, systems, judges } }: { report: Results }): ReactNode {
  if (!blind) return null
  const counted = systems.some(({ decided }) => decided.humans > 0)
    ? 'People’s labels count here only on the answers that you were unblinded to.'
    : judges.length > 0
      ? 'These figures rest on AI judges’ labels alone.'
      : 'People’s labels are left out here.'
  return (
    <Notice aside={<MoveDialog name={study} move="unblind" label="Unblind me" />}>
      <b className="font-semibold">You are still blind.</b> {counted} Watching results move with labels would show whose
      answer each is.
    </Notice>
  )
}
