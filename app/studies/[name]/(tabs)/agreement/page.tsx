import type { ReactNode } from 'react'
import { AgreementFigures } from '@/components/agreement/agreement-figures'
import { OperationButton } from '@/components/forms/operation'
import { AsOf } from '@/components/results/as-of'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { load } from '@/lib/server/http/page'
import { peekAgreement } from '@/lib/server/sight/read-agreement'

export const metadata = { title: 'Agreement' }

export default async function AgreementPage({ params }: PageProps<'/studies/[name]/agreement'>): Promise<ReactNode> {
  const { name } = await params
  const { access, view, asOf } = await load(peekAgreement, name)
  return (
    <>
      <PageHeader title="Agreement">
        How often reviewers chose the same label, before any dispute was resolved. Twins count once.
      </PageHeader>
      <AsOf at={asOf} />
      {view ? (
        <AgreementFigures view={view} />
      ) : (
        <Card>
          {access === 'closed' ? (
            <Empty
              title="Finish your reviews first"
              aside={
                <ButtonLink tone="primary" href={`/studies/${name}/review`}>
                  Review
                </ButtonLink>
              }
            >
              Knowing where people differ could sway your labels, so these figures are closed while you have answers
              left.
            </Empty>
          ) : (
            <Empty
              title="Looking makes your reviews final"
              aside={
                <OperationButton tone="primary" route="agreement" input={{ name }}>
                  Lock my reviews and show agreement
                </OperationButton>
              }
            >
              Once you have seen where reviewers differ, you can no longer revise what you have submitted.
            </Empty>
          )}
        </Card>
      )}
    </>
  )
}
