'use client'

import clsx from 'clsx'
import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'

interface Props {
  title: string
  onClose: () => void
  /** A side panel leaves the page in view. */
  shape?: keyof typeof SHAPES
  children: ReactNode
}

const SHAPES = {
  centred:
    'top-[8vh] left-1/2 max-h-[84vh] w-[calc(100%-2rem)] max-w-xl -translate-x-1/2 rounded-xl border bg-surface p-6',
  side: 'inset-y-0 right-0 w-full max-w-lg border-l bg-surface p-6',
  full: 'inset-0 flex flex-col bg-page',
}

/** Open for as long as it is drawn. The focus starts on its first control, or the first marked `data-first`. */
export function Dialog({ title, onClose, shape = 'centred', children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={clsx('fixed inset-0 z-40', shape !== 'side' && 'bg-[rgb(0_0_0/0.45)]')} />
        <Radix.Content
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            const first = (event.target as Element).querySelector<HTMLElement>('[data-first]')
            if (!first) return
            event.preventDefault()
            first.focus()
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            if (document.activeElement === document.body) opener?.focus({ preventScroll: true })
          }}
          className={clsx('fixed z-50 overflow-y-auto shadow-2xl outline-none', SHAPES[shape])}
        >
          <Radix.Title
            className={clsx('pr-10 text-lg font-semibold', shape === 'full' ? 'border-b bg-surface px-6 py-5' : 'mb-3')}
          >
            {title}
          </Radix.Title>
          {children}
          <Radix.Close
            aria-label="Close"
            className="absolute top-5 right-4 size-8 rounded-lg text-lg text-muted hover:bg-sunken"
          >
            ×
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
