import type { ReactNode } from 'react'
import type { PairRow } from '../../lib/contracts/pairs'
import { groupBy } from '../../lib/domain/collections'
import { PairColumns } from '../answer/pair-panes'
import { OperationDialog } from '../forms/operation'
import { Badge } from '../ui/marks'

/** One pair in a list: how it went, and once opened its two answers and who chose what. */
export function PairEntry({ study, pair }: { study: string; pair: PairRow }): ReactNode {
  const { key, question, seed, systems, reading, isAutomatic, preferences } = pair
  const tallies = groupBy(preferences, ({ winner, isJudge }) => `${winner ?? 'Tie'}${isJudge ? ', by AI judge' : ''}`)
  return (
    <details className="py-2.5">
      <summary>
        <bdi className="me-3 font-medium">{question.length > 160 ? `${question.slice(0, 160)}…` : question}</bdi>
        <span className="inline-flex flex-wrap items-baseline gap-2 text-[13px] text-muted">
          {systems.join(' against ')}
          {seed !== 0 && `, seed ${seed}`}
          {Array.from(tallies, ([name, same]) => (
            <Badge key={name} tone={same[0]!.winner === systems[0] ? 'good' : 'plain'}>
              {name} × {same.length}
            </Badge>
          ))}
          {isAutomatic ? (
            <Badge>{reading.answers![0] === reading.answers![1] ? 'Same text: a tie' : 'An empty answer loses'}</Badge>
          ) : (
            preferences.length === 0 && <Badge tone="warn">No preference yet</Badge>
          )}
        </span>
      </summary>
      <div className="mt-3 space-y-3 pb-2">
        {question.length > 160 && (
          <p dir="auto" className="whitespace-pre-wrap">
            {reading.question}
          </p>
        )}
        <PairColumns reading={reading} systems={systems} />
        <ul className="space-y-1">
          {preferences.map(({ who, isJudge, winner, first, note }) => (
            <li key={`${who} ${first}`}>
              <span className="text-muted">
                {who}
                {isJudge && ' (AI judge)'}, shown {first} first:
              </span>{' '}
              {winner ?? 'a tie'}
              {note && <bdi>. “{note}”</bdi>}
            </li>
          ))}
        </ul>
        {reading.checks.length > 0 && (
          <OperationDialog
            route="addPractice"
            input={{ name: study, answer: key }}
            label="Use for practice"
            title="Add this pair to the practice round?"
            action="Add it"
            destination={`/studies/${study}/people/practice`}
          >
            <p>Nobody who practises on it is handed either answer afterwards, alone or in a pair.</p>
          </OperationDialog>
        )}
      </div>
    </details>
  )
}
