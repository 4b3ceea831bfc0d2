import type { ReactNode } from 'react'
import { count } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { Meter } from '../ui/marks'

export function Stat({ title, value, children }: { title: string; value: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Card title={title}>
      <p className="-mt-1 text-2xl font-semibold tabular-nums">{value}</p>
      <div className="mt-1.5 text-[13px] text-muted">{children}</div>
    </Card>
  )
}

export function ProgressStat({
  title,
  done,
  left,
  children,
}: {
  title: string
  done: number
  left: number
  children: ReactNode
}): ReactNode {
  const value = (
    <>
      {count(done)} <span className="text-base font-normal text-muted">of {count(done + left)}</span>
    </>
  )
  return (
    <Stat title={title} value={value}>
      <Meter label={title} done={done} total={done + left} className="mb-2" />
      {children}
    </Stat>
  )
}
