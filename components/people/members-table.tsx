import type { ReactNode } from 'react'
import type { MemberView } from '@/lib/contracts/pages'
import { sum } from '@/lib/domain/numbers'
import { capitalise, count, duration, MISSING, plural } from '@/lib/present/wording'
import { OperationButton, OperationDialog } from '../forms/operation'
import { Badge } from '../ui/marks'
import { ListTable } from '../ui/table'
import { Time } from '../ui/time'
import { PersonName } from './people-list'
import { roleNames } from './role-fields'
import { RolesDialog } from './roles-dialog'

const reopenedOf = ({ holds }: MemberView): number => sum(holds.map((hold) => hold.reopened))

function Reviewed({ member }: { member: MemberView }): ReactNode {
  const reopened = reopenedOf(member)
  return (
    <>
      {count(member.reviewed)}
      {reopened > 0 && <span className="block text-[13px] text-muted">and {count(reopened)} reopened</span>}
    </>
  )
}

function Holds({ name, member }: { name: string; member: MemberView }): ReactNode {
  const [input, reopened] = [{ name, member: member.pseudonym }, reopenedOf(member)]

  return (
    <div className="inline-flex items-baseline gap-4">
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
      {reopened ? (
        <OperationDialog
          route="freeHolds"
          input={input}
          label="Free"
          labelTone="link"
          title={`Free what ${member.name} holds?`}
          action="Free"
          tone="danger"
        >
          <p>
            An amendment reopened {plural(reopened, 'review')} of theirs, and they need only label the changed checks.
            Anyone else who takes such an answer must review all of it, and the reopened review will not count.
          </p>
        </OperationDialog>
      ) : (
        <OperationButton tone="link" route="freeHolds" input={input}>
          Free
        </OperationButton>
      )}
    </div>
  )
}

function Roles({ member, tags }: { member: MemberView; tags?: string[] }): ReactNode {
  return (
    <>
      {roleNames(member.roles)} {member.stage !== 'reviewing' && <Badge>{capitalise(member.stage)}</Badge>}
      {member.tags.length > 0 && (
        <span className="block text-[13px] text-muted">
          {member.tags.map((tag) => (tags?.includes(tag) === false ? `${tag} (no question has it)` : tag)).join(', ')}
        </span>
      )}
    </>
  )
}

function Manage({ name, member, tags }: { name: string; member: MemberView; tags: string[] }): ReactNode {
  const input = { name, member: member.pseudonym }
  return (
    <>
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
    </>
  )
}

interface Props {
  name: string
  members: MemberView[]
  /** The tags that questions have. With them, the members can be managed. */
  tags?: string[]
}

export function MembersTable({ name, members, tags }: Props): ReactNode {
  return (
    <ListTable
      label="Members"
      head={['Person', 'Roles', 'Reviewed', 'Resolved', 'Pace', 'Last active', 'Holds', ...(tags ? [''] : [])]}
      rows={members.map((member) => [
        member.pseudonym,
        <PersonName key="name" name={member.name} note={member.isSelf ? 'you' : undefined}>
          {tags && `${member.email} · ${member.pseudonym}`}
        </PersonName>,
        <Roles key="roles" member={member} tags={tags} />,
        <Reviewed key="reviewed" member={member} />,
        member.resolved === null ? 'Hidden' : count(member.resolved),
        member.secondsEach === null ? MISSING : `${duration(member.secondsEach)} each`,
        member.activeAt ? <Time key="active" at={member.activeAt} /> : MISSING,
        member.holds.length ? <Holds key="holds" name={name} member={member} /> : MISSING,
        ...(tags ? [<Manage key="manage" name={name} member={member} tags={tags} />] : []),
      ])}
    />
  )
}
