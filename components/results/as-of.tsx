'use client'

import { useRouter } from 'next/navigation'
import { useEffect, type ReactNode } from 'react'
import { Time } from '../ui/time'

const EVERY_MS = 5000

/** Says that a large study's figures are behind its labels, and fetches the page again until they are not. */
export function AsOf({ at, what = 'These figures are' }: { at: string | null; what?: string }): ReactNode {
  const router = useRouter()
  useEffect(() => {
    if (!at) return
    const timer = setInterval(() => document.hidden || router.refresh(), EVERY_MS)
    return () => clearInterval(timer)
  }, [at, router])
  return (
    at && (
      <p className="text-sm text-muted">
        {what} as of <Time at={at} />. Newer labels are being counted, and the page will follow.
      </p>
    )
  )
}
