import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { EntryForm } from '@/components/account/entry-form'
import { EndingCode } from '@/components/people/ending'
import { Doorway } from '@/components/shell/frame'
import { Notice } from '@/components/ui/layout'
import { participantIdIn } from '@/lib/domain/allocation/seats'
import { plural } from '@/lib/present/wording'
import { isParticipant } from '@/lib/server/access/actor'
import { currentPerson, participantMark } from '@/lib/server/http/page'
import { describeCrowdLink } from '@/lib/server/people/take-part'
import { readQuery } from '../../query'
import { takePartAction } from '../../session-actions'

export const metadata = { title: 'Take part' }

export default async function TakePartPage({
  params,
  searchParams,
}: PageProps<'/take-part/[secret]'>): Promise<ReactNode> {
  const { secret } = await params
  const id = participantIdIn((await readQuery(searchParams)).query)
  const [person, link] = [
    await currentPerson(),
    await describeCrowdLink(secret, { id, browser: await participantMark() }),
  ]
  if (!link)
    return <Doorway title="This link does not work" lead="Check that you have all of it, or ask for a new one." />
  const { study, state, consent } = link
  if (state === 'back' && link.accountId === person?.account.id) redirect(`/studies/${study.name}/review`)
  if (state === 'elsewhere')
    return (
      <Doorway
        title="You began in another browser"
        lead="Open this link there to go on. If you cannot, ask the study’s owner to let you in again."
      />
    )
  if (state === 'full' || state === 'closed')
    return (
      <Doorway
        title={state === 'full' ? 'Every place is taken' : 'This study takes no more people'}
        lead="There is no work for you, and nothing about you has been stored."
      >
        <EndingCode ending={link.ending} />
      </Doorway>
    )
  const isNew = state === 'open'
  return (
    <Doorway
      title={study.title}
      lead={
        isNew
          ? `You will label up to ${plural(link.answers, 'answer')}, and get a completion code at the end. To go on after a break, open this link again in this browser.`
          : 'Welcome back. What you submitted is saved.'
      }
    >
      {isNew && consent && (
        <section aria-label="Consent" className="space-y-3 border-y py-4">
          <p dir="auto" className="whitespace-pre-wrap">
            {consent}
          </p>
          <p className="text-muted">If you do not agree, close this page. Nothing about you has been stored.</p>
        </section>
      )}
      {person && !isParticipant(person.account) && (
        <Notice tone="warn">
          This signs {person.account.name} out of this browser{isNew && ', and takes a seat'}. To try the link, use a
          private window.
        </Notice>
      )}
      <EntryForm
        action={takePartAction}
        hidden={{ secret, ...(id && { name: id }) }}
        asks={isNew && !id ? ['name'] : []}
        submit={!isNew ? 'Go on' : consent ? 'I agree: begin' : 'Begin'}
      />
    </Doorway>
  )
}
