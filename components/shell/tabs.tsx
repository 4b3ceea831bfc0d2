'use client'

import clsx from 'clsx'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import type { Section, Tab } from '@/lib/present/navigation'
import { PageLink } from '../ui/button'

function usePlace(sections: Section[]): { section?: Section; page?: Tab } {
  const path = usePathname()
  const page = sections
    .flatMap(({ pages }) => pages)
    .findLast(({ href }) => path === href || path.startsWith(`${href}/`))
  return { page, section: sections.find(({ pages }) => pages.includes(page!)) }
}

export function SectionTabs({ sections }: { sections: Section[] }): ReactNode {
  const { section } = usePlace(sections)
  return (
    <nav aria-label="Study" className="flex gap-x-6 max-md:order-last max-md:w-full">
      {sections.map((tab) => (
        <PageLink
          key={tab.href}
          href={tab.href}
          aria-current={tab === section && (tab.pages.length > 1 || 'page')}
          className={clsx(
            'border-b-2 pt-3.5 pb-3 whitespace-nowrap -outline-offset-2 max-md:pt-2',
            tab === section ? 'border-accent font-semibold' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {tab.name}
        </PageLink>
      ))}
    </nav>
  )
}

export function PageTabs({ sections }: { sections: Section[] }): ReactNode {
  const { section, page } = usePlace(sections)
  if (!section || section.pages.length < 2) return null
  return (
    <nav aria-label={section.name} className="mx-auto -mb-3 flex max-w-[81rem] flex-wrap gap-1 px-4 pt-4 sm:px-6">
      {section.pages.map((tab) => (
        <PageLink
          key={tab.href}
          href={tab.href}
          aria-current={tab === page && 'page'}
          className={clsx(
            'rounded-md border px-2.5 py-1 whitespace-nowrap pointer-coarse:py-2',
            tab === page ? 'bg-surface font-semibold' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {tab.name}
        </PageLink>
      ))}
    </nav>
  )
}
