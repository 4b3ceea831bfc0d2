import type { ReactNode } from 'react'
import type { CareFlag } from '@/lib/domain/reviewer-care'
import { FLAG_NAMES } from '@/lib/present/people'
import { MISSING } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { NewRound } from '../stages/new-round'
import { Input } from '../ui/fields'
import { Badge } from '../ui/marks'

export function flagBadges(flags: CareFlag[]): ReactNode {
  if (flags.length === 0) return MISSING
  return (
    <span className="inline-flex flex-wrap gap-1">
      {flags.map((flag) => (
        <Badge key={flag} tone="warn">
          {FLAG_NAMES[flag]}
        </Badge>
      ))}
    </span>
  )
}

interface Props {
  name: string
  pseudonym: string
  person: string
  isParticipant?: boolean
}

export function SetAsideDialog({ name, pseudonym, person, isParticipant }: Props): ReactNode {
  return (
    <OperationDialog
      route="setAside"
      input={{ name, member: pseudonym }}
      label="Set aside"
      labelTone="link"
      title={`Set aside the reviews by ${person}?`}
      action="Set aside"
      tone="danger"
    >
      <p>
        They stop counting for good, and those answers go to other reviewers. Nothing is deleted.{' '}
        {isParticipant
          ? 'This person is handed no more, and their seat is free for someone else.'
          : 'To stop this person reviewing more, remove them too.'}
      </p>
      {!isParticipant && <NewRound name={name} of="present" without={pseudonym} />}
      <Input
        label="Reason"
        name="reason"
        required
        hint={`Releases publish it, and call them ${pseudonym}.${isParticipant ? ' Leave their id out.' : ''}`}
      />
    </OperationDialog>
  )
}
