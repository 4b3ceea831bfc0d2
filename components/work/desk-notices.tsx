import type { ReactNode } from 'react'
import type { DeskState } from '@/lib/client/desk'
import { hasLabels, type Letter } from '@/lib/client/outbox'
import type { Item, Past } from '@/lib/client/work-routes'
import { plural } from '@/lib/present/wording'
import { Button } from '../ui/button'
import { Notice } from '../ui/layout'

/** "Saved" is said only of what the server has acknowledged. */
export function SaveStatus({ state, hasDraft }: { state: DeskState<Item>; hasDraft: boolean }): ReactNode {
  const { connection, unsent, isDurable } = state
  const isOffline = connection === 'offline'
  const waiting = unsent
    ? `${unsent} unsent, ${isDurable ? 'kept in this browser' : 'so keep this tab open'}`
    : 'you can carry on'
  const draft = isDurable ? 'Draft kept in this browser' : 'This browser keeps no drafts'
  return (
    <p className={isOffline ? 'text-[13px] font-medium text-warn' : 'text-[13px] text-muted'}>
      <span role="status">{isOffline && `Offline: ${waiting}`}</span>
      {!isOffline &&
        (unsent
          ? 'Sending…'
          : hasDraft
            ? draft
            : state.queue?.progress.done && !state.refused.length && !state.revisions.length
              ? 'All saved'
              : '')}
    </p>
  )
}

interface RefusalProps<T extends Item> {
  letter: Letter<T>
  onOpen: () => void
  onDismiss: () => void
}

export function Refusal<T extends Item>({ letter, onOpen, onDismiss }: RefusalProps<T>): ReactNode {
  const { message, isKept, code } = letter.refusal!
  const actions = (
    <>
      {hasLabels(letter) && !isKept && code !== 'retired' && (
        <Button tone="link" onClick={onOpen}>
          Open it
        </Button>
      )}
      <Button tone="link" onClick={onDismiss}>
        Dismiss
      </Button>
    </>
  )
  return (
    <div role="alert">
      <Notice tone="warn" aside={actions}>
        <b className="font-semibold">
          Not accepted: your {hasLabels(letter) ? 'labels for' : 'recusal from'} “{letter.item.question.slice(0, 70)}”.
        </b>{' '}
        {message}
      </Notice>
    </div>
  )
}

export function UnsavedRevision({
  question,
  onOpen,
  onDiscard,
}: {
  question: string
  onOpen: () => void
  onDiscard: () => void
}): ReactNode {
  const actions = (
    <>
      <Button tone="link" onClick={onOpen}>
        Open it
      </Button>
      <Button tone="link" onClick={onDiscard}>
        Discard the change
      </Button>
    </>
  )
  return (
    <Notice tone="warn" aside={actions}>
      You changed your labels for “{question.slice(0, 70)}” and did not save. The earlier version stands.
    </Notice>
  )
}

interface PastProps {
  past: Past<Item> & { isRefused?: boolean }
  hasDraft: boolean
  onDiscard: () => void
  onLeave: () => void
}

function pastWords({ past, hasDraft }: PastProps): string {
  if (past.isRefused) return 'These are the labels that were not accepted.'
  if (past.isUnsent)
    return past.revisable ? 'This is the dispute as it stands now.' : 'This is no longer yours to settle.'
  if (!past.revisable)
    return `You submitted this earlier. It can no longer be changed${hasDraft ? ', so your unsaved change does not count and is not shown' : ''}.`
  return hasDraft
    ? 'You have changed this since you submitted it. The earlier version stands until you save.'
    : 'You submitted this earlier. Change what you like and save: every version is kept.'
}

export function PastNotice(props: PastProps): ReactNode {
  const actions = (
    <>
      {props.hasDraft && (
        <Button tone="link" onClick={props.onDiscard}>
          Discard the change
        </Button>
      )}
      <Button tone="link" onClick={props.onLeave}>
        Back to the queue
      </Button>
    </>
  )
  return <Notice aside={actions}>{pastWords(props)}</Notice>
}

export const keptHere = (unsent: number): string =>
  unsent
    ? `${plural(unsent, 'submission is', 'submissions are')} kept in this browser, and will be sent`
    : 'Your drafts are kept in this browser, and will be here'
