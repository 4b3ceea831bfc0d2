import type { ReactNode } from 'react'
import { FolderGuide } from '@/components/imports/folder-guide'
import { ImportForm } from '@/components/imports/import-form'
import { PageHeader } from '@/components/ui/layout'
import { requireStudy } from '../../../study-page'

export const metadata = { title: 'Import' }

export default async function ImportPage({ params }: PageProps<'/studies/[name]/import'>): Promise<ReactNode> {
  const { name } = await requireStudy(params, 'import')
  return (
    <div className="max-w-4xl space-y-4">
      <PageHeader title="Import">
        Add seeds, systems or a judge’s labels, or replace a run. Rows that the study already has are passed over.
      </PageHeader>
      <ImportForm study={name} />
      <FolderGuide />
    </div>
  )
}
