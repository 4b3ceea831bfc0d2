'use client'

import { useState, type ReactNode } from 'react'
import { hasPracticeLeft, practising, type PracticeItem } from '@/lib/client/practice-routes'
import { REVIEWING, type WorkRoutes } from '@/lib/client/work-routes'
import { PracticeSheet } from '../practice/practice-sheet'
import { Workbench, type WorkProps } from '../work/workbench'
import { ReviewSheet } from './review-sheet'

/** The same bench serves the practice round first, for as long as that stands in the way. */
export function ReviewBench(props: WorkProps): ReactNode {
  const [practice, setPractice] = useState<WorkRoutes<PracticeItem>>()
  return practice ? (
    <Workbench
      key="practice"
      {...props}
      open={undefined}
      routes={practice}
      sheet={PracticeSheet}
      leavesIf={({ queue, unsent }) => !!queue && !queue.progress.practice && queue.items.length + unsent === 0}
      onLeave={() => setPractice(undefined)}
    />
  ) : (
    <Workbench
      key="review"
      {...props}
      routes={REVIEWING}
      sheet={ReviewSheet}
      leavesIf={({ queue }) => (queue ? !!queue.progress.practice : hasPracticeLeft(props.seat))}
      onLeave={() => setPractice(practising(props.seat))}
    />
  )
}
