import type { ReactNode } from 'react'
import { OperationButton } from '@/components/forms/operation'
import { roleNames } from '@/components/people/role-fields'
import { ButtonLink, PageLink } from '@/components/ui/button'
import { Card, Empty, Notice, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { mayCreateStudies } from '@/lib/server/access/actor'
import { load, requirePerson } from '@/lib/server/http/page'
import { listStudies } from '@/lib/server/people/own-studies'

export const metadata = { title: 'Studies' }

export default async function StudiesPage(): Promise<ReactNode> {
  const person = await requirePerson()
  const { studies, unowned } = await load(listStudies)
  const create = mayCreateStudies(person) && (
    <ButtonLink tone="primary" href="/new">
      New study
    </ButtonLink>
  )
  return (
    <>
      <PageHeader
        title="Studies"
        aside={
          <>
            {person.account.admin && <ButtonLink href="/accounts">Accounts</ButtonLink>}
            {studies.length > 0 && create}
          </>
        }
      />
      {unowned.map((name) => (
        <Notice
          key={name}
          aside={
            <OperationButton route="claimStudy" input={{ name }} destination={`/studies/${name}`}>
              Become its owner
            </OperationButton>
          }
        >
          <b className="font-semibold">{name}</b> was imported on the command line, and has no owner yet.
        </Notice>
      ))}
      {studies.length === 0 && (
        <Card>
          <Empty title="No studies yet" aside={create}>
            {create
              ? 'A study is a set of questions, the systems’ answers to them, and a rubric. Import one, then invite its reviewers.'
              : 'When an owner invites you to a study, it appears here.'}
          </Empty>
        </Card>
      )}
      <ul className="space-y-2">
        {studies
          .toSorted((a, b) => Number(a.archived) - Number(b.archived))
          .map(({ name, title, roles, closed, archived }) => (
            <li key={name}>
              <PageLink
                href={`/studies/${name}`}
                className="flex items-center justify-between gap-4 rounded-xl border bg-surface px-6 py-4 hover:border-edge"
              >
                <span className="min-w-0">
                  <span className="block text-base font-semibold">{title}</span>
                  <span className="text-muted">{roleNames(roles)}</span>
                </span>
                {(archived || closed) && <Badge>{archived ? 'Archived' : 'Review closed'}</Badge>}
              </PageLink>
            </li>
          ))}
      </ul>
    </>
  )
}
