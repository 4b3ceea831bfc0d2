import clsx from 'clsx'
import type { ReactNode } from 'react'

interface Headed {
  title?: ReactNode
  aside?: ReactNode
  children?: ReactNode
}

export function PageHeader({ title, badge, aside, children }: Headed & { badge?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-80">
        <div className="flex flex-wrap items-center gap-x-3">
          <h1 className="min-w-0 text-[22px] font-semibold tracking-tight">{title}</h1>
          {badge}
        </div>
        {children && <p className="mt-0.5 max-w-3xl text-muted">{children}</p>}
      </div>
      {aside && <div className="flex flex-wrap gap-2.5">{aside}</div>}
    </div>
  )
}

export function Card({
  title,
  aside,
  children,
  id,
  className,
}: Headed & { id?: string; className?: string }): ReactNode {
  return (
    <section
      id={id}
      className={clsx('min-w-0 scroll-mt-4 rounded-xl border bg-surface p-4 sm:px-6 sm:py-5', className)}
    >
      {title && (
        <div className="mb-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
          <h2 className="eyebrow">{title}</h2>
          {aside && <div className="flex flex-wrap items-center gap-3 text-[13px] text-muted">{aside}</div>}
        </div>
      )}
      {children}
    </section>
  )
}

/** For a page or card with nothing in it yet, or nothing left. */
export function Empty({ title, aside, children }: Headed): ReactNode {
  return (
    <div className="mx-auto max-w-lg px-4 py-12 text-center">
      <h2 className="text-lg font-semibold">{title}</h2>
      {children && <p className="mx-auto mt-1.5 max-w-md text-pretty text-muted">{children}</p>}
      {aside && <div className="mt-5 flex flex-wrap justify-center gap-2.5">{aside}</div>}
    </div>
  )
}

export function Notice({ tone = 'plain', aside, children }: Headed & { tone?: 'plain' | 'warn' }): ReactNode {
  return (
    <div
      className={clsx(
        'flex flex-wrap items-center justify-between gap-x-6 gap-y-2 rounded-lg px-4 py-3',
        tone === 'warn' ? 'bg-warn-soft' : 'bg-sunken',
      )}
    >
      <div className="min-w-0 flex-1 basis-64">{children}</div>
      {aside && <div className="flex gap-4">{aside}</div>}
    </div>
  )
}

export function ErrorNote({ error }: { error: { message: string; errors?: string[] } | null | undefined }): ReactNode {
  if (!error) return null
  return (
    <div role="alert" className="rounded-lg bg-warn-soft px-4 py-3">
      <p className="font-medium text-warn">{error.message}</p>
      {!!error.errors?.length && (
        <ul className="mt-1.5 list-disc space-y-1 pl-5">
          {error.errors.map((fault, at) => (
            <li key={at}>{fault}</li>
          ))}
        </ul>
      )}
    </div>
  )
}

export function Skeleton({ rows = 3 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-3 motion-safe:animate-pulse">
      {Array.from({ length: rows }, (_, at) => (
        <div key={at} className={clsx('rounded-lg bg-sunken', at === 0 ? 'h-7 w-1/3' : 'h-20')} />
      ))}
    </div>
  )
}
