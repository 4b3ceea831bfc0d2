import type { ReactNode } from 'react'
import type { DisputeCheckView, DisputeView } from '@/lib/contracts/work'
import { quotesOf } from '@/lib/domain/quotes'
import { meanRating, ratingGap } from '@/lib/present/ratings'
import { optionName } from '@/lib/present/wording'
import { Quotes } from '../review/remark'

export const voterName = (dispute: DisputeView, at: number): string =>
  `Reviewer ${String.fromCharCode(65 + at)}${dispute.own === at ? ' (you)' : ''}`

export function Votes({
  dispute,
  check,
  sources,
}: {
  dispute: DisputeView
  check: DisputeCheckView
  sources: string[]
}): ReactNode {
  const gap = ratingGap(check, check.votes)
  return (
    <>
      <ul className="mb-2 grid grid-cols-2 gap-2">
        {check.votes.map((vote, at) => {
          const [note, quotes] = [check.remarks[at]?.note, quotesOf(dispute.answer ?? '', check.remarks[at])]
          return (
            <li key={at} className="min-w-0 space-y-0.5 rounded-lg border bg-surface px-3 py-2 text-[13.5px]">
              <p className="text-muted">{voterName(dispute, at)}</p>
              <p className="font-semibold">{optionName(vote)}</p>
              {note && (
                <p dir="auto" className="whitespace-pre-line">
                  {note}
                </p>
              )}
              {quotes.length > 0 && (
                <p>
                  <Quotes quotes={quotes} sources={sources} />
                </p>
              )}
            </li>
          )
        })}
      </ul>
      {gap && <p className="mb-2 text-[13px]">{gap}</p>}
    </>
  )
}

/** "Facts: 2 conveyed, 1 missing · Safe · Citations: 2 supports" */
export function agreedSummary(checks: DisputeCheckView[]): string {
  const counted = (title: string, kind: string): string[] => {
    const some = checks.filter((check) => check.kind === kind)
    const parts = (some[0]?.options ?? [])
      .map((option) => [some.filter(({ settled }) => settled === option).length, option] as const)
      .filter(([count]) => count)
    return some.length
      ? [
          `${title}: ${parts.map(([count, option]) => `${count} ${option === 'supports' ? 'supported' : option}`).join(', ')}`,
        ]
      : []
  }
  const named = (kind: string): string[] =>
    checks
      .filter((check) => check.kind === kind)
      .map((check) =>
        check.scale
          ? `${optionName(check.id.slice('custom:'.length))}: ${check.settled ? optionName(check.settled) : meanRating(check, check.votes)}`
          : optionName(check.settled ?? 'open'),
      )
  return [
    ...counted('Facts', 'fact'),
    ...named('safety'),
    ...counted('Citations', 'citation'),
    ...named('custom'),
  ].join(' · ')
}
