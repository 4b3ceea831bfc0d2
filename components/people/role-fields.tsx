import type { ReactNode } from 'react'
import type { Role } from '@/lib/domain/permissions'
import { capitalise, listOf } from '@/lib/present/wording'
import { Checkbox, Input } from '../ui/fields'

const HINTS: Record<Role, string> = {
  reviewer: 'Labels answers, blind.',
  adjudicator: 'Resolves disputes on answers that they did not review.',
  owner: 'Imports, invites, exports and freezes, and may review.',
}

export const roleNames = (roles: string[]): string => capitalise(roles.join(', ')) || 'Removed'

export function RoleFields({ chosen }: { chosen: string[] }): ReactNode {
  return (
    <fieldset>
      <legend className="mb-0.5 font-medium">Roles</legend>
      {Object.entries(HINTS).map(([role, hint]) => (
        <Checkbox
          key={role}
          name="roles[]"
          value={role}
          label={capitalise(role)}
          hint={hint}
          defaultChecked={chosen.includes(role)}
        />
      ))}
    </fieldset>
  )
}

/** `known` are the tags that the study's questions have. */
export function TagsField({ chosen = [], known }: { chosen?: string[]; known?: string[] }): ReactNode {
  if (known?.length === 0 && chosen.length === 0) return null
  const examples = known?.length ? ` The study has ${listOf(known, 12)}.` : ''
  return (
    <Input
      label="Tags"
      name="tags"
      defaultValue={chosen.join(', ')}
      hint={`Optional, with commas. Only questions that have one of them are handed out.${examples}`}
    />
  )
}
