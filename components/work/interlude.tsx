import type { ReactNode } from 'react'
import type { DeskState } from '@/lib/client/desk'
import type { Item } from '@/lib/client/work-routes'
import type { WorkKind } from '@/lib/contracts/work'
import { plural } from '@/lib/present/wording'
import { Button, buttonClass, ButtonLink } from '../ui/button'
import { Empty, Skeleton } from '../ui/layout'
import { keptHere } from './desk-notices'

interface Props {
  state: DeskState<Item>
  kind: WorkKind
  study: string
  onRefresh: () => void
  onPrevious: () => void
}

export const LOADING = (
  <div className="mx-auto w-full max-w-3xl p-10">
    <Skeleton rows={4} />
  </div>
)

function Finished({ state, kind, study, onRefresh, onPrevious }: Props): ReactNode {
  const { done, waiting, closed } = state.queue!.progress
  const isReview = kind === 'review'
  const thanks = done
    ? `Thank you. ${plural(done, isReview ? 'review is' : 'resolution is', isReview ? 'reviews are' : 'resolutions are')} saved.`
    : ''
  const more = closed
    ? 'An owner can reopen it.'
    : waiting
      ? `${plural(waiting, 'dispute is', 'disputes are')} waiting for the other reviewer to reply.`
      : isReview
        ? 'Where you and another reviewer differ, a dispute may come back to you.'
        : 'More may come as others review. Disputes on answers that you reviewed come only once you have both finished.'
  const title = closed
    ? 'Review is closed'
    : !isReview
      ? 'No disputes are left for you'
      : done
        ? 'You have finished reviewing'
        : 'There is nothing for you to review'
  const actions = (
    <>
      {isReview && !closed ? (
        <ButtonLink tone="primary" href={`/studies/${study}/adjudicate`}>
          Look for disputes
        </ButtonLink>
      ) : (
        <Button onClick={onRefresh}>Check again</Button>
      )}
      {done > 0 && <Button onClick={onPrevious}>{closed ? 'See' : 'Revise'} the last one</Button>}
      <ButtonLink href={`/studies/${study}`}>Overview</ButtonLink>
    </>
  )
  return (
    <div>
      {done > 0 && (
        <div
          aria-hidden
          className="mx-auto -mb-7 grid size-14 place-items-center rounded-full bg-accent text-2xl text-on-fill"
        >
          ✓
        </div>
      )}
      <Empty title={title} aside={actions}>
        {thanks} {more}
      </Empty>
    </div>
  )
}

/** Whatever is on screen when no answer is. */
export function Interlude(props: Props): ReactNode {
  const { connection, queue, unsent } = props.state
  if (connection === 'signed_out') {
    const signIn = (
      <a className={buttonClass('primary')} href={`/sign-in?next=${encodeURIComponent(location.pathname)}`}>
        Sign in again
      </a>
    )
    return (
      <Empty title="You are signed out" aside={signIn}>
        Nothing is lost. {keptHere(unsent)} when you sign in to the same account.
      </Empty>
    )
  }
  if (connection === 'removed')
    return (
      <Empty title="This is no longer yours to work on" aside={<ButtonLink href="/">Your studies</ButtonLink>}>
        An owner has changed your role or removed the study. What you submitted before is kept with the study.
      </Empty>
    )
  if (connection === 'offline')
    return (
      <Empty title="The server cannot be reached" aside={<Button onClick={props.onRefresh}>Try now</Button>}>
        {keptHere(unsent)} when the connection is back. This page keeps trying.
      </Empty>
    )
  if (queue?.progress.practice === 'failed')
    return (
      <Empty
        title="Your practice was below the pass mark"
        aside={<Button onClick={props.onRefresh}>Check again</Button>}
      >
        Read the guidelines again, and talk to the study’s owner, who can let you start.
      </Empty>
    )
  return !queue || unsent > 0 ? LOADING : <Finished {...props} />
}
