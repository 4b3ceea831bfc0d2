import type { ReactNode } from 'react'
import type { Role } from '@/lib/domain/permissions'
import { capitalise } from '@/lib/present/wording'
import { Checkbox } from '../ui/fields'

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
