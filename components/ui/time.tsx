'use client'

import type { ReactNode } from 'react'
import { useIsInBrowser } from './use-is-in-browser'

export function Time({ at }: { at: string }): ReactNode {
  const text = useIsInBrowser()
    ? new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
    : at.slice(0, 10)
  return (
    <time dateTime={at} className="whitespace-nowrap">
      {text}
    </time>
  )
}
