'use client'

import type { ReactNode } from 'react'
import { splitList } from '@/lib/client/lists'
import type { MemberView } from '@/lib/contracts/pages'
import type { Role } from '@/lib/domain/permissions'
import { OperationDialog } from '../forms/operation'
import { RoleFields, TagsField } from './role-fields'

export function RolesDialog({ name, member, tags }: { name: string; member: MemberView; tags: string[] }): ReactNode {
  // A tag may itself hold a comma, so a list that was not touched is not sent.
  const tagsIn = (text: unknown): string[] | undefined =>
    (text ?? '') === member.tags.join(', ') ? undefined : splitList(text)
  return (
    <OperationDialog
      route="setRoles"
      input={{ name, member: member.pseudonym, was: member.roles }}
      read={(form) => ({ roles: form.getAll('roles[]') as Role[], tags: tagsIn(form.get('tags')) })}
      label={member.roles.length === 0 ? 'Bring back' : tags.length ? 'Roles and tags' : 'Roles'}
      labelTone="link"
      title={`Roles of ${member.name}`}
      action="Save"
    >
      <RoleFields chosen={member.roles} />
      <TagsField chosen={member.tags} known={tags} />
    </OperationDialog>
  )
}
