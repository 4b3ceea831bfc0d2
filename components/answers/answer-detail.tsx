'use client'

import { useState, type ReactNode } from 'react'
import type { AnswerView, Revealed } from '@/lib/contracts/pages'
import { quotesOf } from '@/lib/domain/quotes'
import { describeRun } from '@/lib/domain/study'
import { listOf, optionName } from '@/lib/present/wording'
import { AnswerText } from '../answer/answer-text'
import { Asked } from '../answer/asked'
import { Passage } from '../answer/passage'
import { Quotes } from '../review/remark'
import { MoveDialog } from '../stages/move-dialog'
import { Card, Empty } from '../ui/layout'
import { Badge } from '../ui/marks'
import { CheckPrompt } from '../work/check-row'
import { SendBack } from './send-back'

const DECIDED_BY = { humans: 'by people', judges: 'by a judge', automatic: 'automatically', open: '' }

function Decision({
  decision: { check, label, among, by, opinions, resolution },
  sources,
  answer,
  children,
}: {
  decision: Revealed['decisions'][number]
  sources: string[]
  answer: string
  children: ReactNode
}): ReactNode {
  const tone = label === null || check.kind === 'custom' ? 'plain' : label === check.options[0] ? 'good' : 'warn'
  return (
    <li className="space-y-1 border-t py-3 last:pb-0">
      <p>
        <CheckPrompt check={check} sources={sources} />
      </p>
      <p className="text-[13px] text-muted">
        <Badge tone={tone}>
          {label === null
            ? 'Not decided'
            : among
              ? `Mean of ${listOf(among.map(optionName), Infinity)}`
              : optionName(label)}
        </Badge>{' '}
        {DECIDED_BY[by]} <span className="float-end">{children}</span>
      </p>
      {opinions.map(({ who, isJudge, label: given, ...remark }) => (
        <p key={who} className="text-[13px] text-muted">
          {who}
          {isJudge && ' (judge)'}: <span className="text-ink">{optionName(given)}.</span> <bdi>{remark.note}</bdi>{' '}
          <Quotes quotes={quotesOf(answer, remark)} sources={sources} />
        </p>
      ))}
      {resolution && (
        <p className="rounded-md bg-sunken px-2.5 py-1.5 text-[13px] whitespace-pre-line">
          {label === null ? 'Sent back' : 'Resolved'} by {listOf(resolution.by)}: <bdi>{resolution.reason}</bdi>
        </p>
      )}
    </li>
  )
}

export function AnswerDetail({ name, view: { reading, revealed } }: { name: string; view: AnswerView }): ReactNode {
  const [source, setSource] = useState<string>()
  const sources = reading.evidence.map(({ id }) => id)
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
      <div className="min-w-0 space-y-3">
        <Asked reading={reading} />
        <Card title="Answer" aside={revealed && listOf(revealed.runs.map(describeRun), 4)}>
          <div className="text-base/7">
            {reading.answer ? (
              <AnswerText
                text={reading.answer}
                sources={sources}
                plain={false}
                highlights={[]}
                activeSource={source}
                onSource={setSource}
              />
            ) : (
              <p className="text-muted">It has no text, so it counts as failed.</p>
            )}
          </div>
          {revealed?.runs.map(
            (run) =>
              run.error && (
                <p key={describeRun(run)} className="mt-2 text-warn">
                  {describeRun(run)}: {run.error}
                </p>
              ),
          )}
          {revealed?.raw && (
            <details className="mt-3">
              <summary className="py-1 text-muted">The raw text, before names and tokens were taken out</summary>
              <pre className="mt-1 rounded-lg bg-sunken p-3 text-[13px] whitespace-pre-wrap">{revealed.raw}</pre>
            </details>
          )}
        </Card>
        {reading.evidence.map((passage) => (
          <Passage key={passage.id} passage={passage} isActive={passage.id === source} />
        ))}
      </div>
      <Card title={revealed ? 'Labels' : undefined}>
        {revealed ? (
          <>
            <ul>
              {revealed.decisions.map((decision) => (
                <Decision key={decision.check.id} decision={decision} sources={sources} answer={reading.answer ?? ''}>
                  <SendBack name={name} revealed={revealed} decision={decision} />
                </Decision>
              ))}
              {revealed.lowest.map((prompt) => (
                <li key={prompt} className="space-y-1 border-t py-3 last:pb-0">
                  <p dir="auto">{prompt}</p>
                  <p className="text-[13px] text-muted">
                    <Badge>Lowest rating</Badge> {DECIDED_BY.automatic}
                  </p>
                </li>
              ))}
            </ul>
            {revealed.notes.map(({ who, note }) => (
              <p key={who} className="mt-3 border-t pt-3 text-[13px]">
                {who} adds: <bdi>{note}</bdi>
              </p>
            ))}
          </>
        ) : (
          <Empty
            title="You are blind to this answer"
            aside={<MoveDialog name={name} move="unblind" label="Unblind me" />}
          >
            You see what a reviewer would. Unblinding shows every answer’s system and labels, and ends your part in
            reviewing them.
          </Empty>
        )}
      </Card>
    </div>
  )
}
