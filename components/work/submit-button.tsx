import type { ReactNode } from 'react'
import { plural } from '@/lib/present/wording'
import { Button } from '../ui/button'

interface Props {
  /** How many checks have no label. */
  open: number
  /** What else is needed first. */
  lacks?: string
  onSubmit: () => void
  children: ReactNode
}

/** It says what is missing until nothing is. A click leaves the keyboard where it was, and a double click counts once. */
export function SubmitButton({ open, lacks, onSubmit, children }: Props): ReactNode {
  const missing = open > 0 ? `${plural(open, 'check')} left` : lacks
  return (
    <Button
      tone={missing ? 'plain' : 'primary'}
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ detail }) => detail < 2 && onSubmit()}
      className="min-w-36"
    >
      {missing ?? (
        <>
          {children}{' '}
          <span aria-hidden className="pointer-coarse:hidden">
            ↵
          </span>
        </>
      )}
    </Button>
  )
}
