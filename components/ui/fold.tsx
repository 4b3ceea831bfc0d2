'use client'

import { useState, type ReactNode } from 'react'

interface Props {
  title: string
  isOpen?: boolean
  className?: string
  children: ReactNode
}

/** What few studies need. `isOpen` is how it starts, and it opens for a field that the browser refuses. */
export function Fold({ title, isOpen, className, children }: Props): ReactNode {
  const [startsOpen] = useState(isOpen)
  return (
    <details
      open={startsOpen}
      className={className}
      onInvalidCapture={({ currentTarget }) => (currentTarget.open = true)}
    >
      <summary className="min-h-6 w-fit font-medium text-accent">{title}</summary>
      <div className="mt-3 space-y-4">{children}</div>
    </details>
  )
}
