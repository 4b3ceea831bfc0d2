import type { ReactNode } from 'react'
import type { ReadingView } from '@/lib/contracts/work'
import { Card } from '../ui/layout'
import { Conversation } from './conversation'
import { Images } from './images'
import { StyledText } from './styled-text'

/** All that an answer was given but its evidence, for an owner's page. */
export function Asked({ reading }: { reading: ReadingView }): ReactNode {
  return (
    <Card>
      <Conversation reading={reading} />
      <h2 className="eyebrow mb-1.5">Question</h2>
      <div className="text-base font-medium">
        <StyledText text={reading.question} />
      </div>
      <Images paths={reading.images} />
    </Card>
  )
}
