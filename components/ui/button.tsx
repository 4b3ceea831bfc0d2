import clsx from 'clsx'
import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

const SHAPE = 'inline-flex shrink-0 items-center justify-center gap-2 rounded-lg font-semibold whitespace-nowrap'
const SIZE = 'min-h-9 px-4'
const DISABLED = 'disabled:border-transparent disabled:bg-sunken disabled:text-muted'

const TONES = {
  primary: `${SIZE} bg-accent text-on-fill hover:opacity-90 ${DISABLED}`,
  plain: `${SIZE} border border-edge bg-surface hover:bg-sunken ${DISABLED}`,
  danger: `${SIZE} border border-edge bg-surface text-warn hover:bg-warn-soft ${DISABLED}`,
  link: 'min-h-6 font-medium! text-accent underline-offset-2 hover:underline disabled:text-muted',
}

export type Tone = keyof typeof TONES

export const buttonClass = (tone: Tone = 'plain'): string => `${SHAPE} ${TONES[tone]}`

export function Button({ tone, className, ...props }: ComponentProps<'button'> & { tone?: Tone }): ReactNode {
  return <button type="button" className={clsx(buttonClass(tone), className)} {...props} />
}

/** Pages are drawn from the database on each visit, so fetching them ahead would only add load. */
export function PageLink(props: ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} {...props} />
}

export function ButtonLink({ tone, className, ...props }: ComponentProps<typeof Link> & { tone?: Tone }): ReactNode {
  return <PageLink className={clsx(buttonClass(tone), className)} {...props} />
}

export function RemoveButton({ label, ...props }: ComponentProps<'button'> & { label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      className="size-8 shrink-0 rounded-lg text-lg text-muted enabled:hover:bg-sunken disabled:invisible"
      {...props}
    >
      ×
    </button>
  )
}
