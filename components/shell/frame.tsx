import type { ReactNode } from 'react'
import type { Section } from '@/lib/present/navigation'
import { PageLink } from '../ui/button'
import { Card } from '../ui/layout'
import { PageTabs, SectionTabs } from './tabs'

interface Props {
  accountName: string
  study?: { title: string; sections: Section[] }
  children: ReactNode
}

export function Frame({ accountName, study, children }: Props): ReactNode {
  return (
    <>
      <header className="flex min-h-12 flex-wrap items-center gap-x-5 border-b bg-surface px-4 md:flex-nowrap lg:px-6">
        <PageLink href="/" className="py-3 font-semibold whitespace-nowrap">
          Second Read
        </PageLink>
        {study && (
          <span className="min-w-0 truncate border-l pl-5 max-md:flex-1 md:mr-5 md:max-w-96">{study.title}</span>
        )}
        {study && <SectionTabs sections={study.sections} />}
        <PageLink
          href="/account"
          className="ml-auto max-w-28 shrink-0 truncate py-3 text-muted hover:text-ink sm:max-w-44"
        >
          <span className="sr-only">Account: </span>
          {accountName}
        </PageLink>
      </header>
      {study && <PageTabs sections={study.sections} />}
      <main className="mx-auto max-w-[81rem] space-y-4 px-4 pt-7 pb-16 sm:px-6">{children}</main>
    </>
  )
}

/** For pages that stand outside any study or account. */
export function Doorway({
  title,
  lead,
  children,
}: {
  title: string
  lead?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <main className="mx-auto max-w-md px-4 pt-[12vh] pb-12">
      <p className="mb-4 text-center text-base font-semibold">Second Read</p>
      <Card className="space-y-4 sm:p-8!">
        <div>
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {lead && <p className="mt-1 text-muted">{lead}</p>}
        </div>
        {children}
      </Card>
    </main>
  )
}
