'use client'

import { useRouter } from 'next/navigation'
import { useEffect, type ReactNode } from 'react'
import { Time } from '../ui/time'

const EVERY_MS = 5000

/** Says that a large study's figures are behind its labels, and fetches the page again until they are not. */
export function AsOf({ at, what = 'These figures' }: { at: string | null; what?: string }): ReactNode {
  const router = useRouter()
  useEffect(() => {
    if (!at) return
    async function refresh(): Promise<void> {
      // A refresh that cannot reach the server replaces the page with the browser's error.
      if (!document.hidden && (await fetch('/api/ready').catch(() => undefined))?.ok) router.refresh()
    }
    const timer = setInterval(() => void refresh(), EVERY_MS)
    return () => clearInterval(timer)
  }, [at, router])
  return (
    at && (
      <p
        role="status"
        className="fixed inset-x-4 bottom-4 z-30 mx-auto w-fit rounded-lg border border-line bg-warn-soft px-4 py-2 shadow-lg"
      >
        {what} lack the labels that came in after <Time at={at} />. The page will update itself.
      </p>
    )
  )
}
