import type { ReactNode } from 'react'
import type { DisputeView } from '@/lib/contracts/work'
import { Button } from '../ui/button'
import { Notice } from '../ui/layout'

interface Props {
  /** The other reviewer's proposal. */
  offer: DisputeView['proposal'] | undefined
  isRevising: boolean
  /** It has changed since they began. */
  isChanged: boolean
  onReword: () => void
}

export function ConsensusNote({ offer, isRevising, isChanged, onReword }: Props): ReactNode {
  if (!offer)
    return (
      <Notice>
        {isRevising
          ? 'A change is a new proposal, which the other reviewer must confirm. Until then, anything that you have agreed stands.'
          : 'You reviewed this answer, and there is no third person to ask. Propose the labels, and the other reviewer will confirm or counter.'}
      </Notice>
    )
  return (
    <Notice tone={isChanged ? 'warn' : 'plain'}>
      <p role="status" className="font-semibold">
        {isChanged && 'This has changed since you opened it. '}The other reviewer proposes the labels marked below,
        because:
      </p>
      <p dir="auto" className="mt-0.5 whitespace-pre-line">
        “{offer.reason}”
      </p>
      <p className="mt-1.5 text-[13px] text-muted">
        Confirm it, reason and all. Another label or another reason is a counter-proposal.
      </p>
      <Button tone="link" onClick={onReword}>
        Reword the reason
      </Button>
    </Notice>
  )
}
