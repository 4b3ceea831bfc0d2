import type { ReactNode } from 'react'
import { Card } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import type { Verdict } from '@/lib/domain/judges/verdict'
import { grounds, headline, leaning, VERDICT_NAMES, verdictRule } from '@/lib/present/judge-verdict'
import { groupName } from '@/lib/present/results-table'

const TONES = { yes: 'good', no: 'warn', unknown: 'plain' } as const

export function JudgeVerdict({
  judge,
  verdicts,
  harm,
}: {
  judge: string
  verdicts: Verdict[]
  harm?: string
}): ReactNode {
  return (
    <Card title="Can it stand in for the reviewers?">
      <p className="text-lg font-semibold">{headline(judge, verdicts)}</p>
      {harm && <p className="mt-1 font-medium text-warn">{harm}</p>}
      <ul className="mt-3">
        {verdicts.map((verdict) => (
          <li
            key={verdict.group}
            className="grid items-baseline gap-x-6 gap-y-1 border-t py-2.5 md:grid-cols-[15rem_3fr_2fr]"
          >
            <span className="flex items-baseline justify-between gap-3 font-semibold">
              {groupName(verdict.group)} <Badge tone={TONES[verdict.answer]}>{VERDICT_NAMES[verdict.answer]}</Badge>
            </span>
            <span>{grounds(verdict)}</span>
            <span className="text-muted">{leaning(verdict)}</span>
          </li>
        ))}
      </ul>
      <p className="border-t pt-3 text-[13px] text-muted">{verdictRule(verdicts)}</p>
    </Card>
  )
}
