'use client'

import type { ReactNode } from 'react'
import { shelfPrefix, type Seat } from '@/lib/client/desk'
import { Outbox } from '@/lib/client/outbox'
import { plural } from '@/lib/present/wording'
import { PageLink } from '../ui/button'
import { Notice } from '../ui/layout'
import { useIsInBrowser } from '../ui/time'

const KINDS = [
  { kind: 'review', noun: 'review', page: 'review' },
  { kind: 'dispute', noun: 'resolution', page: 'adjudicate' },
] as const

/** The server's counts leave out what is still in this browser, so the study's other pages say when something is. */
export function UnsentNotice({ seat }: { seat: Seat }): ReactNode {
  if (!useIsInBrowser()) return null
  return KINDS.map(({ kind, noun, page }) => {
    const letters = new Outbox(`${shelfPrefix(seat, kind)}outbox:`).entries()
    const unsent = letters.filter(([, { action, refusal }]) => action !== 'later' && !refusal?.isKept).length
    return (
      unsent > 0 && (
        <Notice
          key={kind}
          tone="warn"
          aside={
            <PageLink className="link" href={`/studies/${seat.study}/${page}`}>
              Send now
            </PageLink>
          }
        >
          This browser has {plural(unsent, noun)} that the server has not confirmed.
        </Notice>
      )
    )
  })
}
