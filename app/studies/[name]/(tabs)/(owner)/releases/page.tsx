import type { ReactNode } from 'react'
import { ExportDialog } from '@/components/releases/export-dialog'
import { FreezeDialog } from '@/components/releases/freeze-dialog'
import { ReleaseCard } from '@/components/releases/release-card'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { load } from '@/lib/server/http/page'
import { exportChoices } from '@/lib/server/publish/export-choices'
import { readLineage } from '@/lib/server/publish/list-releases'
import { readGates } from '@/lib/server/sight/gates'

export const metadata = { title: 'Releases' }

export default async function ReleasesPage({ params }: PageProps<'/studies/[name]/releases'>): Promise<ReactNode> {
  const { name } = await params
  const releases = await load(readLineage, name)
  const gates = await load(readGates, name)
  const choices = await load(exportChoices, name)
  const actions = (
    <>
      <ExportDialog name={name} choices={choices} />
      <FreezeDialog name={name} gates={gates} releases={releases} notes={choices.notes} />
    </>
  )
  return (
    <>
      <PageHeader title="Releases" aside={actions}>
        A release is a frozen folder of the answers, labels and results, which anyone can verify offline.
      </PageHeader>

      {releases.length === 0 && (
        <Card>
          <Empty title="No releases yet">
            You can freeze a preview at any time. Once all eight gates pass, a release is official and ranks the
            systems.
          </Empty>
        </Card>
      )}
      {releases.map((entry) => (
        <ReleaseCard key={entry.release} name={name} entry={entry} all={releases} />
      ))}
    </>
  )
}
