import type { ReactNode } from 'react'
import type { LastRanking } from '@/lib/contracts/pages'
import { PageLink } from '../ui/button'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'
import { Time } from '../ui/time'

export function LastRankingCard({ name, ranking }: { name: string; ranking: LastRanking | null }): ReactNode {
  if (!ranking) return null
  const { release, frozenAt, table } = ranking
  const source = (
    <p>
      <PageLink className="link" href={`/studies/${name}/releases#release-${release}`}>
        {release}
      </PageLink>
      , frozen <Time at={frozenAt} />
    </p>
  )
  return (
    <>
      <Card title="The last official ranking" aside={source}>
        <TextTable label="The last official ranking" {...table} />
      </Card>
      <h2 className="eyebrow pt-2">The study as it stands now</h2>
    </>
  )
}
