import type { ReactNode } from 'react'
import { UNCITED } from '@/lib/present/obstacles'
import { OperationDialog } from '../forms/operation'
import { Input } from '../ui/fields'
import { Notice } from '../ui/layout'

export function CitationsNotice({ name }: { name: string }): ReactNode {
  const amendment = (
    <OperationDialog
      route="saveSettings"
      input={{ name, settings: { rubric: { citations: false } } }}
      label="Turn citations off"
      title="Turn citations off"
      action="Turn them off"
    >
      <p>
        A strict pass will then need no citation. No review is reopened. Once review has begun this is an amendment,
        published with its reason, and cannot be undone.
      </p>
      <Input label="Reason" name="reason" required defaultValue="The systems were not asked to cite." />
    </OperationDialog>
  )
  return (
    <Notice tone="warn" aside={amendment}>
      {UNCITED} An official release has to wait until that is mended.
    </Notice>
  )
}
