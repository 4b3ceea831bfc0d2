'use client'

import { useState, type ReactNode } from 'react'

/** What few studies need. It starts open where it is in use, and opens for a field that the browser refuses. */
export function Fold({ title, isUsed, children }: { title: string; isUsed?: boolean; children: ReactNode }): ReactNode {
  const [startsOpen] = useState(isUsed)
  return (
    <details open={startsOpen} onInvalidCapture={({ currentTarget }) => (currentTarget.open = true)}>
      <summary className="min-h-6 w-fit font-medium text-accent">{title}</summary>
      <div className="mt-3 space-y-4">{children}</div>
    </details>
  )
}
