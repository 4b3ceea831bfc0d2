import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty } from '@/components/ui/layout'
import type { Results } from '@/lib/domain/report-schema'
import { MoveDialog } from '../stages/move-dialog'
import { Notice } from '../ui/layout'

export function BlindNotice({ report: { blind, study, systems, judges } }: { report: Results }): ReactNode {
  if (!blind) return null
  const isPartly = systems.some(({ decided }) => decided.humans > 0)
  const counted = isPartly
    ? 'People’s labels count here only on the answers that you were unblinded to.'
    : judges.length > 0
      ? 'Only AI judges’ labels count here.'
      : 'People’s labels are left out here.'
  return (
    <Notice aside={<MoveDialog name={study} move="unblind" label="Unblind me" />}>
      <b className="font-semibold">{isPartly ? 'You are blind to some answers.' : 'You are still blind.'}</b> {counted}{' '}
      Watching results move with labels would show whose answer each is.
    </Notice>
  )
}

/** In place of a table with no figure in it. */
export function NoResults({ report: { blind, study } }: { report: Results }): ReactNode {
  return (
    <Card>
      {blind ? (
        <Empty title="You are still blind" aside={<MoveDialog name={study} move="unblind" label="Unblind me" />}>
          People’s labels are left out here, and no AI judge has given any. Watching results move with labels would show
          whose answer each is.
        </Empty>
      ) : (
        <Empty
          title="Nothing is decided yet"
          aside={<ButtonLink href={`/studies/${study}`}>See what to do next</ButtonLink>}
        >
          Results appear once an answer has all its reviews, or an AI judge’s labels are imported.
        </Empty>
      )}
    </Card>
  )
}
