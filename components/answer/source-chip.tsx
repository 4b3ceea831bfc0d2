import clsx from 'clsx'
import type { ReactNode } from 'react'

export const chipTone = (isActive: boolean): string =>
  isActive ? 'border-accent bg-accent text-on-fill' : 'border-edge bg-surface text-muted'

const SHAPE =
  'inline-block max-w-40 truncate rounded-[5px] border px-1.5 align-middle -mt-0.5 text-xs/[17px] font-semibold'

export function SourceChip({ id, isActive = false }: { id: string; isActive?: boolean }): ReactNode {
  return <span className={clsx(SHAPE, chipTone(isActive))}>{id}</span>
}
