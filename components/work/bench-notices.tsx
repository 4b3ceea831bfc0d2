import type { ReactNode } from 'react'
import { call } from '@/lib/client/api'
import type { Desk, DeskState } from '@/lib/client/desk'
import type { Item } from '@/lib/client/work-routes'
import { Notice } from '../ui/layout'
import { ChangesNotice } from './changes-notice'
import { Conflict } from './conflict'
import { PastNotice, Refusal, UnsavedRevision } from './desk-notices'
import type { Revisit } from './use-revisit'

interface Props<T extends Item> {
  desk: Desk<T>
  state: DeskState<T>
  revisit: Revisit<T>
  /** What is on screen. */
  item: T | undefined
}

export function BenchNotices<T extends Item>({ desk, state, revisit, item }: Props<T>): ReactNode {
  const { seat } = desk
  const { past, note } = revisit
  const changes = state.queue?.progress.changes
  const markRead = (): void =>
    void call('queue', { name: seat.study, changes_read: changes!.length }, seat).then(desk.refresh, desk.refresh)
  const notices = [
    changes && <ChangesNotice key="changes" changes={changes} onRead={markRead} />,
    item && 'reopened' in item && item.reopened && !past && (
      <Notice key="reopened">
        You reviewed this before an amendment. Only the changed checks are asked, and your other labels are kept.
      </Notice>
    ),
    ...state.refused.map((letter) =>
      letter.refusal!.code === 'stale' ? (
        <Conflict
          key={letter.key}
          desk={desk}
          letter={letter}
          onOpen={() => revisit.open(letter.item.id)}
          onSettle={() => past?.item.id === letter.item.id && revisit.leave()}
        />
      ) : (
        <Refusal
          key={letter.key}
          letter={letter}
          onOpen={() => revisit.reopen(letter)}
          onDismiss={() => desk.dismiss(letter)}
        />
      ),
    ),
    ...state.revisions
      .filter(({ id }) => id !== item?.id)
      .map(({ id, question }) => (
        <UnsavedRevision
          key={id}
          question={question}
          onOpen={() => revisit.open(id)}
          onDiscard={() => desk.saveDraft(id, undefined)}
        />
      )),
    past && (
      <PastNotice
        key="past"
        past={past}
        hasDraft={!past.isUnsent && !!desk.draftOf(past.item.id)}
        onDiscard={() => desk.saveDraft(past.item.id, undefined)}
        onLeave={revisit.leave}
      />
    ),
    note && (
      <div key="note" role="status">
        <Notice>{note}</Notice>
      </div>
    ),
  ].filter(Boolean)
  return (
    notices.length > 0 && (
      <section
        aria-label="Notices"
        className="shrink-0 space-y-2 border-b bg-surface p-2 lg:max-h-[30vh] lg:overflow-y-auto"
      >
        {notices}
      </section>
    )
  )
}
