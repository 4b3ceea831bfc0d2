import type { ReactNode } from 'react'
import { plural } from '@/lib/present/wording'
import { Notice } from '../ui/layout'

export function WithheldNotice({ reviews }: { reviews: number }): ReactNode {
  if (reviews === 0) return null
  return (
    <Notice>
      Until you have finished reviewing, these figures leave out {plural(reviews, 'review')} of yours. Watching them
      move would show whose answers those were.
    </Notice>
  )
}
