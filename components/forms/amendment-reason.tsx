import type { ReactNode } from 'react'
import { Input } from '../ui/fields'

export const reasonIn = (form: FormData): string | undefined => String(form.get('reason') ?? '').trim() || undefined

export function AmendmentReason({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  return (
    <Input
      label="Reason for the amendment"
      name="reason"
      required
      autoFocus={autoFocus}
      hint="Review has begun, so the change is published with its date and this reason."
    />
  )
}
