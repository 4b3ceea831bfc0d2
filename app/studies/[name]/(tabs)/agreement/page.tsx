import type { ReactNode } from 'react'
import { requireStudy } from '@/app/studies/[name]/study-page'
import { AgreementCards } from '@/components/agreement/agreement-figures'
import { MoveDialog } from '@/components/stages/move-dialog'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { can } from '@/lib/domain/permissions'
import { load } from '@/lib/server/http/page'
import { readAgreement, readNames } from '@/lib/server/views/read-agreement'

export const metadata = { title: 'Agreement' }

export default async function AgreementPage({ params }: PageProps<'/studies/[name]/agreement'>): Promise<ReactNode> {
  const { name, roles } = await requireStudy(params)
  const view = await load(readAgreement, name)
  return (
    <>
      <PageHeader title="Agreement">
        How often reviewers chose the same label, before any dispute was resolved. Twins count once.
      </PageHeader>
      {view ? (
        <AgreementCards
          view={view}
          names={await load(readNames, name)}
          study={can(roles, 'see_results') ? name : undefined}
        />
      ) : (
        <Card>
          <Empty
            title="Shown once you have finished reviewing"
            aside={<MoveDialog name={name} move="finish" label="Finish reviewing" />}
          >
            Knowing where people differ could sway the labels that you can still give or change.
          </Empty>
        </Card>
      )}
    </>
  )
}
