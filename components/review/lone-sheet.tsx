import type { ReactNode } from 'react'
import type { ReadingView } from '@/lib/contracts/work'
import type { SheetProps } from '../work/sheet'
import { ReviewSheet } from './review-sheet'

type Props = Pick<SheetProps<never>, 'draft' | 'actions' | 'status' | 'onChange' | 'onSubmit'> & {
  reading: ReadingView
  isLocked?: boolean
}

/** The review screen for an answer that is in no queue. */
export function LoneSheet({ reading, isLocked = false, ...rest }: Props): ReactNode {
  const item = { ...reading, id: '', later: false, ordinal: 1, out_of: 1, protocol: 0, version: 0 }
  return <ReviewSheet {...rest} item={item} isLocked={isLocked} isRevising={false} isNew reasons={[]} />
}
