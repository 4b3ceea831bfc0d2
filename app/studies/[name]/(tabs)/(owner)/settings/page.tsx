import type { ReactNode } from 'react'
import { CitationsNotice } from '@/components/results/citations-notice'
import { Decisions } from '@/components/settings/decisions'
import { Runs } from '@/components/settings/runs'
import { SampleCard } from '@/components/settings/sample-card'
import { SettingsForm } from '@/components/settings/settings-form'
import { StudyState } from '@/components/settings/study-state'
import { PageHeader } from '@/components/ui/layout'
import { load } from '@/lib/server/http/page'
import { readSample } from '@/lib/server/views/read-sample'
import { readSettings } from '@/lib/server/views/read-settings'
import { requireStudy } from '../../../study-page'

export const metadata = { title: 'Settings' }

export default async function SettingsPage({ params }: PageProps<'/studies/[name]/settings'>): Promise<ReactNode> {
  const { name, closed, archived } = await requireStudy(params)
  const view = await load(readSettings, name)
  return (
    <div className="max-w-3xl space-y-4">
      <PageHeader title="Settings">
        {archived
          ? 'The study is archived, so nothing can be changed until you unarchive it, below.'
          : view.isAmending
            ? 'Review has begun. A change to the guidelines, rubric or rules is now an amendment, and is published.'
            : 'Until the first answer is handed out, you can change these freely.'}
      </PageHeader>
      {view.isUncited && <CitationsNotice name={name} />}
      <SettingsForm {...view} />
      <SampleCard name={name} view={await load(readSample, name)} isAmending={view.isAmending} />
      <Decisions {...view} />
      <Runs {...view} />
      <StudyState name={name} closed={closed} archived={archived} />
    </div>
  )
}
