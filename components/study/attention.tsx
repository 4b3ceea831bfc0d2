import type { ReactNode } from 'react'
import type { DoubtfulWord, FlagView } from '@/lib/contracts/pages'
import { plural } from '@/lib/present/wording'
import { OperationButton } from '../forms/operation'
import { Card } from '../ui/layout'

const ROW = 'flex flex-wrap items-start justify-between gap-x-6 gap-y-2 border-t py-3 last:pb-0'

export function DoubtfulWords({ name, words }: { name: string; words: DoubtfulWord[] }): ReactNode {
  if (words.length === 0) return null
  return (
    <Card id="masks" title="Doubtful words" aside="Reviewers see these unless you hide them">
      {words.map(({ word, answers, examples }) => (
        <div key={word} className={ROW}>
          <div className="min-w-0 flex-1 basis-72">
            <p>
              <b className="font-semibold">“{word}”</b> may be a system’s name or an ordinary word, in{' '}
              {plural(answers, 'answer')}.
            </p>
            {examples.map(({ before, after }, at) => (
              <p key={at} dir="auto" className="text-[13px] text-muted">
                …{before}
                <mark className="bg-quote text-ink">{word}</mark>
                {after}…
              </p>
            ))}
          </div>
          <div className="flex gap-2.5">
            <OperationButton route="decideMask" input={{ name, word, hide: true }}>
              Hide it
            </OperationButton>
            <OperationButton route="decideMask" input={{ name, word, hide: false }}>
              Keep it
            </OperationButton>
          </div>
        </div>
      ))}
    </Card>
  )
}

export function Flags({ name, flags }: { name: string; flags: FlagView[] }): ReactNode {
  if (flags.length === 0) return null
  return (
    <Card id="flags" title="Flagged questions">
      {flags.map(({ id, question, reason, who }) => (
        <div key={id} className={ROW}>
          <div className="min-w-0 flex-1 basis-72">
            <p dir="auto" className="font-semibold">
              {question}
            </p>
            <p className="whitespace-pre-line">
              <span className="text-muted">{who}:</span> <bdi>{reason}</bdi>
            </p>
          </div>
          <OperationButton route="closeFlag" input={{ name, id: String(id) }}>
            Mark as read
          </OperationButton>
        </div>
      ))}
    </Card>
  )
}
