import type { ReactNode } from 'react'
import type { SampleView } from '@/lib/contracts/sample'
import { wantsSample } from '@/lib/domain/budget'
import { sizeText } from '@/lib/present/sample'
import { duration } from '@/lib/present/wording'
import { ButtonLink } from '../ui/button'
import { Notice } from '../ui/layout'

export function SampleNotice({ name, view, left }: { name: string; view: SampleView; left: number }): ReactNode {
  const { sample, whole, pace } = view
  if (!sample && !wantsSample(left * pace.seconds, whole.clusters)) return null
  const link = (
    <ButtonLink href={`/studies/${name}/settings#sample`}>{sample ? 'Change the budget' : 'Give a budget'}</ButtonLink>
  )
  return (
    <Notice aside={link}>
      {sample
        ? `People review a random sample, ${sizeText(sample, whole)}. The counts below are of those alone.`
        : `Reviewing all that is left would take about ${duration(left * pace.seconds)}. A random sample gives estimates, and an official ranking, from the time that you have.`}
    </Notice>
  )
}
