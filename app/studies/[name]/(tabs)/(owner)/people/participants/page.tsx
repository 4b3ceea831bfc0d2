import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { OperationButton, OperationDialog } from '@/components/forms/operation'
import { LinkCard, LinkForm } from '@/components/people/link-forms'
import { ParticipantsTable } from '@/components/people/participants-table'
import { FindPerson } from '@/components/people/people-list'
import { ButtonLink } from '@/components/ui/button'
import { Fold } from '@/components/ui/fold'
import { Card, PageHeader } from '@/components/ui/layout'
import { count } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listLinks } from '@/lib/server/people/crowd-links'
import { readPeopleTable } from '@/lib/server/sight/people-table'

export const metadata = { title: 'Participants' }

export default async function ParticipantsPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/people/participants'>): Promise<ReactNode> {
  const { name } = await params
  const { query } = await readQuery(searchParams)
  const people = (await load(readPeopleTable, { name })).people.filter(({ pay }) => pay !== null)
  const { links } = await load(listLinks, { name })
  const actions = (
    <>
      <OperationButton tone="link" route="exportPeople" input={{ name }}>
        Download as CSV
      </OperationButton>
      {people.some(({ id }) => id !== null) && (
        <OperationDialog
          route="eraseIds"
          input={{ name }}
          label="Erase the ids"
          labelTone="link"
          title="Erase the participants’ ids?"
          action="Erase"
          tone="danger"
        >
          <p>
            Pay them first: this cannot be undone. Their reviews stay, under their pseudonyms. The links close, and
            anyone still at work keeps their id. Backups that you made earlier still hold the ids.
          </p>
        </OperationDialog>
      )}
    </>
  )
  return (
    <>
      <PageHeader
        title="Participants"
        aside={<ButtonLink href={`/studies/${name}/people/practice`}>Practice and attention checks</ButtonLink>}
      >
        One link admits paid reviewers, with no account. Each does a share of the reviews and gets a completion code.
        They are handed no disputes, and their ids are in no release.
      </PageHeader>
      {links.map((link) => (
        <LinkCard key={link.id} name={name} link={link} />
      ))}
      <FindPerson query={query} lists={[people]} />
      {people.length > 0 && (
        <Card
          title={`${count(people.filter(({ pay }) => pay === 'yes').length)} of ${count(people.length)} to pay in full`}
          aside={actions}
        >
          <ParticipantsTable name={name} people={people} query={query} />
        </Card>
      )}
      {links.length === 0 ? (
        <Card title="Make a link">
          <LinkForm name={name} />
        </Card>
      ) : (
        <Card>
          <Fold key={links.length} title="Make another link">
            <LinkForm name={name} />
          </Fold>
        </Card>
      )}
    </>
  )
}
