import type { ReactNode } from 'react'
import type { SettingsView } from '@/lib/contracts/pages'
import { compareText } from '@/lib/domain/collections'
import { capitalise } from '@/lib/domain/number-text'
import { decisionName } from '@/lib/present/decisions'
import { OperationButton } from '../forms/operation'
import { Card } from '../ui/layout'
import { Badge } from '../ui/marks'

export function Decisions({ settings: { name, masks } }: SettingsView): ReactNode {
  const entries = [...masks.hide, ...masks.keep].sort(compareText)
  if (entries.length === 0) return null
  return (
    <Card id="masks" title="Hidden and kept words" aside="A change applies to answers not yet handed out">
      <ul>
        {entries.map((word) => {
          const isHidden = masks.hide.includes(word)
          return (
            <li key={word} className="flex flex-wrap items-center gap-x-5 gap-y-1 border-t py-2.5 last:pb-0">
              <span className="min-w-0 flex-1 basis-56">
                <Badge>{isHidden ? 'Hidden' : 'Kept'}</Badge>{' '}
                <bdi className="ms-1">{capitalise(decisionName(word))}</bdi>
              </span>
              <OperationButton route="decideMask" tone="link" input={{ name, word, hide: !isHidden }}>
                {isHidden ? 'Keep it' : 'Hide it'}
              </OperationButton>
              <OperationButton route="decideMask" tone="link" input={{ name, word, hide: null }}>
                Decide later
              </OperationButton>
            </li>
          )
        })}
      </ul>
    </Card>
  )
}
