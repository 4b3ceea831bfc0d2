import type { ReactNode } from 'react'
import type { JudgeCell } from '@/lib/contracts/studies'
import { unblindingWarning, type Exposure } from '@/lib/present/unblinding'
import { OperationDialog } from '../forms/operation'

interface Props {
  name: string
  which: { answer: string } | { system: string } | { cell: JudgeCell }
  exposure: Exposure
  label: string
}

export function UnblindDialog({ name, which, exposure, label }: Props): ReactNode {
  return (
    <OperationDialog
      route="unblind"
      input={{ name, ...which, unblind: true }}
      label={label}
      labelTone="primary"
      title="Unblind yourself?"
      action="Unblind me"
      tone={exposure.forfeited ? 'danger' : 'primary'}
    >
      <p>{unblindingWarning(exposure)} This cannot be undone.</p>
    </OperationDialog>
  )
}
