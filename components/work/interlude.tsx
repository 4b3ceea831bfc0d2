import type { ReactNode } from 'react'
import type { DeskState } from '@/lib/client/desk'
import type { Item, Queue } from '@/lib/client/work-routes'
import type { WorkKind } from '@/lib/contracts/work'
import { percent, plural } from '@/lib/present/wording'
import { ParticipantEnding } from '../people/ending'
import { MoveDialog } from '../stages/move-dialog'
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

/** The title, and what comes next. */
function wordsFor(
  kind: WorkKind,
  { done, waiting, closed, stage, held_by_others, has_reviewed }: Queue<Item>['progress'],
): [string, string] {
  if (closed) return ['Review is closed', 'An owner can reopen it.']
  if (stage === 'unblinded')
    return ['You are unblinded', 'None of the study’s present answers is handed to you any more.']
  if (kind === 'dispute') {
    if (stage === 'reviewing' && has_reviewed)
      return ['No dispute is ready for you', 'Any on your own answers are shown once you have finished reviewing.']
    return waiting
      ? ['It is the other reviewer’s turn', `${plural(waiting, 'dispute is', 'disputes are')} waiting for them.`]
      : ['No disputes are left for you', 'More may come as others review.']
  }
  if (stage === 'finished')
    return ['You have finished reviewing', 'Where you and another reviewer differ, a dispute may come to you.']
  if (held_by_others)
    return [
      'No answer is free just now',
      `Others hold ${plural(held_by_others, 'answer')}, which may come back if they stop.`,
    ]
  return done
    ? ['No answers are left for you', 'Until you finish, you can revise any that is not locked.']
    : ['There is nothing for you to review', 'More may come if the owner adds answers.']
}

function Finished({ state, kind, study, onRefresh, onPrevious }: Props): ReactNode {
  const { progress } = state.queue!
  const { done, closed, stage, held_by_others } = progress
  const isReview = kind === 'review'
  const thanks = done
    ? `Thank you. ${plural(done, isReview ? 'review is' : 'resolution is', isReview ? 'reviews are' : 'resolutions are')} saved.`
    : ''
  const [title, more] = wordsFor(kind, progress)
  const disputes = `/studies/${study}/adjudicate`
  const mayFinish = !closed && stage === 'reviewing' && (isReview ? done > 0 : progress.has_reviewed)
  const isFinal = closed || stage === 'unblinded' || (isReview && stage === 'finished')
  const actions = (
    <>
      {mayFinish && (
        <MoveDialog
          name={study}
          move="finish"
          label="Finish reviewing"
          tone={held_by_others ? 'plain' : 'primary'}
          destination={isReview && !progress.guessing ? disputes : undefined}
          onMoved={onRefresh}
        />
      )}
      {isReview && stage === 'finished' && !closed ? (
        <ButtonLink tone="primary" href={disputes}>
          Look for disputes
        </ButtonLink>
      ) : (
        (!mayFinish || !!held_by_others) && <Button onClick={onRefresh}>Check again</Button>
      )}
      {done > 0 && <Button onClick={onPrevious}>{isFinal ? 'See' : 'Revise'} the last one</Button>}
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
        An owner has changed your role, which keeps all that you submitted, or has deleted the study.
      </Empty>
    )
  if (connection === 'offline')
    return (
      <Empty title="The server cannot be reached" aside={<Button onClick={props.onRefresh}>Try now</Button>}>
        {keptHere(unsent)} when the connection is back. This page keeps trying.
      </Empty>
    )
  if (queue?.progress.ending && unsent === 0)
    return <ParticipantEnding ending={queue.progress.ending} done={queue.progress.practice ? 0 : queue.progress.done} />
  if (queue?.progress.practice === 'failed' && queue.progress.pass_mark)
    return (
      <Empty
        title="Your practice was below the pass mark"
        aside={<Button onClick={props.onRefresh}>Check again</Button>}
      >
        {percent(queue.progress.score!)} of your labels were right, and it takes {percent(queue.progress.pass_mark!)}.
        Read the guidelines again, and talk to the study’s owner, who can let you start.
      </Empty>
    )
  return !queue || unsent > 0 || queue.progress.practice ? LOADING : <Finished {...props} />
}
