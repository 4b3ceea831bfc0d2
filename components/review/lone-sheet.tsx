import type { ReactNode } from 'react'
import { asAssignment } from '@/lib/client/work-routes'
import type { ReadingView } from '@/lib/contracts/work'
import type { SheetProps } from '../work/sheet'
import { ReviewSheet } from './review-sheet'

type Props = Pick<SheetProps<never>, 'draft' | 'actions' | 'status' | 'onChange' | 'onSubmit'> & {
  reading: ReadingView
}

/** The review screen for an answer that is in no queue. */
export function LoneSheet({ reading, ...rest }: Props): ReactNode {
  return <ReviewSheet {...rest} item={asAssignment(reading)} isLocked={false} isRevising={false} isNew reasons={[]} />
}
