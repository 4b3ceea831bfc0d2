import type { ReactNode } from 'react'
import type { Action, Step } from '@/lib/present/next-steps'
import { OperationButton } from '../forms/operation'
import { MoveDialog } from '../stages/move-dialog'
import { ButtonLink, type Tone } from '../ui/button'
import { Card } from '../ui/layout'

function StepAction({ study, action, tone }: { study: string; action: Action; tone: Tone }): ReactNode {
  if ('finish' in action) return <MoveDialog name={study} move="finish" label={action.label} tone={tone} />
  return 'free' in action ? (
    <OperationButton tone={tone} route="freeHolds" input={{ name: study, member: action.free }}>
      {action.label}
    </OperationButton>
  ) : (
    <ButtonLink tone={tone} href={`/studies/${study}${action.page}`}>
      {action.label}
    </ButtonLink>
  )
}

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
            {action && <StepAction study={study} action={action} tone={at === 0 ? 'primary' : 'plain'} />}
          </li>
        ))}
      </ol>
    </Card>
  )
}
