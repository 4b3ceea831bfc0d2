import type { ReactNode } from 'react'
import { Frame } from '@/components/shell/frame'
import { UnsentNotice } from '@/components/study/unsent-notice'
import { sectionsOf } from '@/lib/present/navigation'
import { requirePerson } from '@/lib/server/http/page'
import { requireStudy, seatIn } from '../study-page'

export default async function StudyLayout({ params, children }: LayoutProps<'/studies/[name]'>): Promise<ReactNode> {
  const study = await requireStudy(params)
  const { account } = await requirePerson()
  return (
    <Frame accountName={account.name} study={{ title: study.title, sections: sectionsOf(study) }}>
      <UnsentNotice seat={await seatIn(study.name)} />
      {children}
    </Frame>
  )
}
