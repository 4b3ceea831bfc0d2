import type { ReactNode } from 'react'
import type { Revealed } from '@/lib/contracts/pages'
import { listOf } from '@/lib/present/wording'
import { OperationButton, OperationDialog } from '../forms/operation'
import { PageLink } from '../ui/button'
import { Textarea } from '../ui/fields'
import { Notice } from '../ui/layout'

interface Props {
  name: string
  revealed: Revealed
  decision: Revealed['decisions'][number]
}

export function SendBack({
  name,
  revealed: { answer, takers, runs },
  decision: { check, label, by, resolution },
}: Props): ReactNode {
  if (!takers) return null
  const input = { name, ...answer, checks: [check.id] }
  if (label === null)
    return (
      resolution && (
        <OperationButton tone="link" route="cancelSendBack" input={input}>
          Cancel sending back
        </OperationButton>
      )
    )
  return (
    by === 'humans' && (
      <OperationDialog
        route="sendBack"
        input={input}
        label="Send back"
        labelTone="link"
        title="Send this check back?"
        action="Send it back"
      >
        <p>
          It is open again{runs.length > 1 && ', on every twin of this answer,'} until someone who is still blind to it
          has resolved it, and the study is not official meanwhile. You can cancel until then.
        </p>
        {takers.length > 0 ? (
          <p>It can be taken by {listOf(takers)}.</p>
        ) : (
          <Notice
            tone="warn"
            aside={
              <PageLink className="link" href={`/studies/${name}/people`}>
                Invite an adjudicator
              </PageLink>
            }
          >
            Nobody in the study could take it: everyone has reviewed it or is unblinded.
          </Notice>
        )}
        <Textarea
          label="Reason"
          name="reason"
          required
          hint="Whoever takes it reads this, with systems’ names hidden. Releases publish it."
        />
      </OperationDialog>
    )
  )
}
