import type { ReactNode } from 'react'
import type { Step } from '@/lib/present/next-steps'
import { ButtonLink } from '../ui/button'
import { Card } from '../ui/layout'

export function Steps({ study, steps }: { study: string; steps: Step[] }): ReactNode {
  return (
    <Card title="What to do next">
      <ol className="divide-y">
        {steps.map(({ title, detail, action }, at) => (
          <li
            key={title}
            className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 py-3 first:pt-0 last:pb-0"
          >
            <div className="min-w-0 flex-1 basis-64">
              <p className={at === 0 ? 'text-lg font-semibold' : 'font-semibold'}>{title}</p>
              <p className="text-muted">{detail}</p>
            </div>
            {action && (
              <ButtonLink tone={at === 0 ? 'primary' : 'plain'} href={`/studies/${study}${action.page}`}>
                {action.label}
              </ButtonLink>
            )}
          </li>
        ))}
      </ol>
    </Card>
  )
}
