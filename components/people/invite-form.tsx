'use client'

import type { ReactNode } from 'react'
import { addressesIn, splitList } from '@/lib/client/lists'
import type { Role } from '@/lib/domain/permissions'
import { IssuedLinks } from '../forms/issued-links'
import { OperationForm } from '../forms/operation'
import { Textarea } from '../ui/fields'
import { RoleFields, TagsField } from './role-fields'

export function InviteForm({ name, tags }: { name: string; tags: string[] }): ReactNode {
  return (
    <OperationForm
      route="invite"
      input={{ name }}
      action="Make invitation links"
      read={(form) => ({
        emails: addressesIn(String(form.get('emails'))),
        roles: form.getAll('roles[]') as Role[],
        tags: splitList(form.get('tags')),
      })}
      done={(replies) => <IssuedLinks links={replies.flatMap(({ links }) => links)} />}
    >
      <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
        <Textarea
          label="Email addresses"
          name="emails"
          required
          rows={5}
          hint="One or several, separated by commas or new lines. Inviting an address again replaces its link."
        />
        <RoleFields chosen={['reviewer']} />
        <TagsField known={tags} />
      </div>
    </OperationForm>
  )
}
