'use client'

import type { ReactNode } from 'react'
import { useOperation } from '@/lib/client/use-operation'
import { capitalise } from '@/lib/present/wording'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { ErrorNote } from '../ui/layout'

export function VerifyButton({ name, release }: { name: string; release: string }): ReactNode {
  const { mutate, data, error, isPending, reset } = useOperation('verifyRelease')
  return (
    <>
      <Button disabled={isPending} onClick={() => mutate({ name, release })}>
        {isPending ? 'Verifying…' : 'Verify'}
      </Button>
      {(data ?? error) && (
        <Dialog title={data?.passed ? `${release} verifies` : `${release} was not verified`} onClose={reset}>
          <ErrorNote error={error} />
          <ul className="space-y-1.5">
            {data?.checks.map(({ id, claim, passed, checked }) => (
              <li key={id} className="flex gap-3">
                <b
                  className={`w-16 shrink-0 font-semibold ${!checked ? 'text-muted' : passed ? 'text-accent' : 'text-warn'}`}
                >
                  {!checked ? 'Not checked' : passed ? '✓ Pass' : '✕ Fail'}
                </b>
                {capitalise(claim)}.
              </li>
            ))}
          </ul>
          <p className="mt-4 text-[13px] text-muted">
            This checked the copy on the server. Readers run the same checks on theirs, with no server.
          </p>
        </Dialog>
      )}
    </>
  )
}
