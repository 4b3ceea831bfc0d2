import { useEffect, useState, type ReactNode } from 'react'
import type { Desk } from '@/lib/client/desk'
import type { Letter } from '@/lib/client/outbox'
import type { Draft, Item, Past } from '@/lib/client/work-routes'
import { quotesOf } from '@/lib/domain/quotes'
import { Button } from '../ui/button'
import { Notice } from '../ui/layout'
import { labelName } from './label-guide'

type Said = Pick<Draft, 'labels' | 'remarks' | 'note' | 'reason'>

/** Everything that a version says, each part with what it is about. */
function partsOf(
  { checks, answer = '' }: Item,
  { labels, remarks, note, reason }: Said,
): [about: string, said: string][] {
  return [
    ...checks.flatMap((check): [string, string][] => {
      const about = check.claim ? `${check.source}: ${check.claim}` : check.prompt
      const label = labels[check.id] ?? ('settled' in check ? check.settled : null)
      return [
        [about, label ? labelName(check, label) : ''],
        [`Note on “${about}”`, remarks[check.id]?.note?.trim() ?? ''],
        [
          `Quotes for “${about}”`,
          quotesOf(answer, remarks[check.id])
            .map(({ text }) => text)
            .join('\n'),
        ],
      ]
    }),
    ['Note', note.trim()],
    ['Reason', reason],
  ]
}

interface Props<T extends Item> {
  desk: Desk<T>
  letter: Letter<T>
  onOpen: () => void
  /** They have chosen. */
  onSettle: () => void
}

/** A letter that was refused because something newer was saved first: how the two differ, and the choice between them. */
export function Conflict<T extends Item>({ desk, letter, onOpen, onSettle }: Props<T>): ReactNode {
  const [now, setNow] = useState<Past<T>>()
  const { connection } = desk.getState()
  const { id } = letter.item
  useEffect(() => void desk.open(id).then(setNow, () => setNow(undefined)), [desk, id, connection])

  const offer = now && 'proposal' in now.item && now.item.proposal?.own === false ? now.item.proposal : undefined
  const own = now ? partsOf(now.item, letter.draft) : []
  const differences = (now ? partsOf(now.item, { ...now.draft, ...offer }) : [])
    .map(([about, theirs], at) => [about, theirs, own[at]![1]])
    .filter(([, theirs, mine]) => theirs !== mine)
  const choose = (action: () => void) => (): void => {
    action()
    onSettle()
  }
  const sendOwn = (): void =>
    desk.post(now!.isUnsent ? 'submit' : 'revise', now!.item, {
      ...letter.draft,
      version: now!.item.version,
      follows: [],
    })
  return (
    <div role="alert">
      <Notice tone="warn">
        <b className="font-semibold">Changed elsewhere: “{letter.item.question.slice(0, 70)}”.</b>{' '}
        {letter.refusal!.message}
        <div className="flex flex-wrap gap-x-5">
          {now && (
            <Button tone="link" onClick={onOpen}>
              {offer ? 'Open the new proposal' : 'Open it'}
            </Button>
          )}
          <Button tone="link" onClick={choose(() => desk.dismiss(letter))}>
            {offer || !now ? 'Discard mine' : 'Keep the saved version'}
          </Button>
          {now?.revisable && (
            <Button tone="link" onClick={choose(sendOwn)}>
              {offer ? 'Counter with mine' : 'Save this one instead'}
            </Button>
          )}
        </div>
        {differences.length > 0 && (
          <table className="mt-1 w-full max-w-5xl table-fixed text-[13px] [&_tr>*]:py-0.5 [&_tr>*]:pe-3 [&_tr>*]:text-start [&_tr>*]:align-top">
            <thead>
              <tr>
                <td />
                <th scope="col">{offer ? 'Proposed now' : 'Saved'}</th>
                <th scope="col">From here, not saved</th>
              </tr>
            </thead>
            <tbody>
              {differences.map(([about, ...sides], at) => (
                <tr key={at} className="border-t">
                  <th scope="row" className="font-normal">
                    <bdi className="line-clamp-2">{about}</bdi>
                  </th>
                  {sides.map((said, side) => (
                    <td key={side} className="whitespace-pre-line">
                      <bdi>{said || '—'}</bdi>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Notice>
    </div>
  )
}
