import type { ReactNode } from 'react'
import type { DoubtfulWord, FlagView } from '@/lib/contracts/pages'
import { ALL_REMOVALS, isRemoval } from '@/lib/domain/text/decisions'
import { count } from '@/lib/domain/number-text'
import { plural } from '@/lib/present/wording'
import { OperationButton } from '../forms/operation'
import { Card } from '../ui/layout'

const ROW = 'flex flex-wrap items-start justify-between gap-x-6 gap-y-2 border-t py-3 last:pb-0'

interface Doubts {
  name: string
  words: DoubtfulWord[]
}

function Removals({ name, words }: Doubts): ReactNode {
  if (words.length === 0) return null
  return (
    <Card title="Text taken out" aside="Reviewers do not see it unless you keep it">
      <p className="mb-3 text-muted">
        A reasoning tag with no partner, such as a lone {'</think>'}, marks this text as the model’s reasoning. It may
        be part of the answer.
      </p>
      {words.map(({ word: id, answers, examples: [example] }) => {
        const isRest = id === ALL_REMOVALS
        const word = `${id} ${example?.before.slice(0, 60).replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ') ?? ''}`.trim()
        return (
          <div key={id} className={ROW}>
            <div className="min-w-0 flex-1 basis-72 space-y-1">
              {isRest ? (
                <p>There are {count(answers)} like these in all. You can decide them at once, for later imports too.</p>
              ) : (
                <>
                  <p dir="auto" className="whitespace-pre-line">
                    <mark className="bg-quote text-ink">{example?.before}</mark>
                  </p>
                  <p className="line-clamp-2 text-[13px] text-muted">
                    What is left: <bdi>{example?.after}</bdi>
                  </p>
                </>
              )}
            </div>
            <div className="flex gap-2.5">
              <OperationButton route="decideMask" input={{ name, word, hide: true }}>
                {isRest ? 'Leave all out' : 'Leave it out'}
              </OperationButton>
              <OperationButton route="decideMask" input={{ name, word, hide: false }}>
                {isRest ? 'Keep all' : 'Keep the text'}
              </OperationButton>
            </div>
          </div>
        )
      })}
    </Card>
  )
}

export function DoubtfulWords({ name, words }: Doubts): ReactNode {
  if (words.length === 0) return null
  return (
    <div id="masks" className="scroll-mt-4 space-y-4">
      <Removals name={name} words={words.filter(({ word }) => isRemoval(word))} />
      <Names name={name} words={words.filter(({ word }) => !isRemoval(word))} />
    </div>
  )
}

function Names({ name, words }: Doubts): ReactNode {
  if (words.length === 0) return null
  return (
    <Card title="Doubtful words" aside="Reviewers see these unless you hide them">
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
