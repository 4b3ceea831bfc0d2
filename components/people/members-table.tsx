import type { ReactNode } from 'react'
import type { MemberView } from '@/lib/contracts/pages'
import { sum } from '@/lib/domain/numbers'
import { capitalise, count, duration, MISSING } from '@/lib/present/wording'
import { OperationButton, OperationDialog } from '../forms/operation'
import { Badge } from '../ui/marks'
import { DataTable } from '../ui/table'
import { Time } from '../ui/time'
import { roleNames } from './role-fields'
import { RolesDialog } from './roles-dialog'

function Holds({ name, member }: { name: string; member: MemberView }): ReactNode {
  if (member.holds.length === 0) return MISSING
  return (
    <div className="flex items-baseline gap-4">
      <details>
        <summary className="min-h-6 whitespace-nowrap">{sum(member.holds.map((hold) => hold.count))} held</summary>
        <ul className="mt-1 w-64 space-y-1 text-[13px] text-muted">
          {member.holds.map((hold) => (
            <li key={hold.question} className="line-clamp-2">
              {hold.count} × {hold.question}
            </li>
          ))}
        </ul>
      </details>
      <OperationButton tone="link" route="freeHolds" input={{ name, member: member.pseudonym }}>
        Free
      </OperationButton>
    </div>
  )
}

function Manage({ name, member, tags }: { name: string; member: MemberView; tags: string[] }): ReactNode {
  const input = { name, member: member.pseudonym }
  return (
    <div className="flex justify-end gap-4">
      <RolesDialog name={name} member={member} tags={tags} />
      {member.roles.length > 0 && (
        <OperationDialog
          route="removeMember"
          input={input}
          label="Remove"
          labelTone="link"
          title={`Remove ${member.name}?`}
          action="Remove"
          tone="danger"
          destination={member.isSelf ? '/' : undefined}
        >
          <p>
            They lose access at once. What they submitted stays and counts, and what they hold goes back to the pool.
          </p>
        </OperationDialog>
      )}
    </div>
  )
}

export function MembersTable({
  name,
  members,
  isEditable,
  tags,
}: {
  name: string
  members: MemberView[]
  isEditable?: boolean
  /** The tags that questions have. */
  tags?: string[]
}): ReactNode {
  return (
    <DataTable
      label="Members"
      head={['Person', 'Roles', 'Reviewed', 'Resolved', 'Pace', 'Last active', 'Holds', ...(isEditable ? [''] : [])]}
    >
      {members.map((member) => (
        <tr key={member.pseudonym}>
          <th scope="row" className="whitespace-nowrap">
            {member.name} {member.isSelf && <span className="font-normal text-muted">(you)</span>}
            {isEditable && (
              <span className="block text-[13px] font-normal text-muted">
                {member.email} · {member.pseudonym}
              </span>
            )}
          </th>
          <td>
            {roleNames(member.roles)} {member.stage !== 'reviewing' && <Badge>{capitalise(member.stage)}</Badge>}
            {member.tags.length > 0 && (
              <span className="block text-[13px] text-muted">
                {member.tags
                  .map((tag) => (tags?.includes(tag) === false ? `${tag} (no question has it)` : tag))
                  .join(', ')}
              </span>
            )}
          </td>
          <td>{count(member.reviewed)}</td>
          <td>{member.resolved === null ? <span className="text-muted">Hidden</span> : count(member.resolved)}</td>
          <td className="whitespace-nowrap">
            {member.secondsEach === null ? MISSING : `${duration(member.secondsEach)} each`}
          </td>
          <td>{member.activeAt ? <Time at={member.activeAt} /> : MISSING}</td>
          <td>
            <Holds name={name} member={member} />
          </td>
          {isEditable && (
            <td>
              <Manage name={name} member={member} tags={tags ?? []} />
            </td>
          )}
        </tr>
      ))}
    </DataTable>
  )
}
