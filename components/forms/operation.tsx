'use client'

import clsx from 'clsx'
import { useState, type ReactNode } from 'react'
import { useOperation } from '@/lib/client/use-operation'
import type { RouteName } from '@/lib/contracts/paths'
import type { Reply, Sent } from '@/lib/contracts/routes'
import { canonical } from '@/lib/domain/collections'
import { NewRound } from '../stages/new-round'
import { Button, type Tone } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Input } from '../ui/fields'
import { ErrorNote } from '../ui/layout'
import { mayLeave, useEdits, useLeavingGuard } from './use-edits'

interface Bound<R extends RouteName> {
  route: R
  /** The part of the input that no field gives. */
  input: Partial<Sent<R>>
  /** The page to go to afterwards. */
  destination?: string
  tone?: Tone
}

interface FormProps<R extends RouteName> extends Bound<R> {
  action: string
  /** Turns the fields into input, where they are more than named strings. */
  read?: (form: FormData, was?: object) => Partial<Sent<R>>
  /** What the fields edit, as the server has it. They follow it until they are touched, and a stale save is refused. */
  saved?: object
  /** What to say or show once it has worked. A secret is shown only once, so every reply stays, newest first. */
  done?: string | ((replies: Reply<R>[]) => ReactNode)
  /** Its button stays in view while there is something to save. */
  isLong?: boolean
  /** Review has begun, so consent to reopen checks and the reason are asked for together. */
  isAmending?: boolean
  onSuccess?: () => void
  onCancel?: () => void
  children?: ReactNode
}

/** Empty fields are left out, and a name that ends in [] is a list. */
function namedFields(form: FormData): object {
  const names = [...new Set(form.keys())].filter((name) => form.get(name) !== '')
  return Object.fromEntries(
    names.map((name) => (name.endsWith('[]') ? [name.slice(0, -2), form.getAll(name)] : [name, form.get(name)])),
  )
}

export function OperationForm<R extends RouteName>({
  route,
  input,
  destination,
  tone = 'primary',
  action,
  read,
  saved,
  done,
  isLong,
  isAmending,
  onSuccess,
  onCancel,
  children,
}: FormProps<R>): ReactNode {
  const { mutate, error, isSuccess, reset, ...operation } = useOperation(route, destination)
  const isPending = operation.isPending || (!!saved && operation.isRedrawing)
  const [replies, setReplies] = useState<Reply<R>[]>([])
  // A change that reopens checks is refused once, with what it would reopen.
  const reopen = error?.code === 'reopens' || undefined
  const [asksReason, setAsksReason] = useState(false)
  // The server says which changes are amendments: review may have begun since the page was drawn.
  if (!asksReason && (error?.code === 'needs_amendment' || (isAmending && reopen))) setAsksReason(true)
  const [opened, setOpened] = useState({ was: saved, times: 0 })
  const { ref, isEdited, settle } = useEdits(
    opened.times,
    () => (typeof done === 'string' || reopen) && !isPending && reset(),
  )
  const isUnsaved = !!saved && isEdited
  const load = (): void => {
    setOpened({ was: saved, times: opened.times + 1 })
    setAsksReason(false)
  }
  if (!isUnsaved && !isPending && canonical(opened.was) !== canonical(saved)) load()
  useLeavingGuard(isUnsaved)
  return (
    <form
      ref={ref}
      data-unsaved={isUnsaved || undefined}
      method="post"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault()
        const fields = new FormData(event.currentTarget)
        const reason = asksReason && fields.get('reason')
        mutate(
          {
            ...input,
            ...(reopen && { reopen }),
            ...(saved && { was: opened.was }),
            ...(reason && { reason }),
            ...(read ?? namedFields)(fields, opened.was),
          } as Sent<R>,
          {
            onSuccess(reply) {
              setReplies((earlier) => [reply, ...earlier])
              settle()
              setAsksReason(false)
              onSuccess?.()
            },
          },
        )
      }}
    >
      {saved ? (
        <div key={opened.times} inert={isPending} className="space-y-4">
          {children}
        </div>
      ) : (
        children
      )}
      <div
        className={clsx(
          'space-y-4',
          isLong && 'bottom-2 max-h-[70vh] overflow-y-auto rounded-xl border bg-surface px-4 py-3 sm:px-6',
          isLong && isUnsaved && 'sticky shadow-lg',
        )}
      >
        <ErrorNote error={error} />
        {reopen && 'name' in input && <NewRound name={String(input.name)} of="present" />}
        {asksReason && (isUnsaved || isPending || error) && (
          <Input
            label="Reason for the amendment"
            name="reason"
            required
            autoFocus
            hint="It is published with the change and its date."
          />
        )}
        <div className={onCancel ? 'flex justify-end gap-2.5' : 'flex flex-wrap items-center gap-x-4 gap-y-2'}>
          {onCancel && <Button onClick={onCancel}>Cancel</Button>}
          <Button type="submit" tone={tone} disabled={isPending}>
            {isPending ? 'Working…' : reopen ? 'Save, and reopen them' : action}
          </Button>
          {error?.code === 'stale' && saved && (
            <Button onClick={() => (settle(), reset(), load())}>Drop my changes, and load what is saved</Button>
          )}
          {typeof done === 'string' && (
            <span role="status" className="text-muted">
              {isUnsaved && !isPending ? 'Not saved yet' : isSuccess && !isPending && done}
            </span>
          )}
        </div>
      </div>
      {replies.length > 0 && typeof done === 'function' && done(replies)}
    </form>
  )
}

interface DialogProps<R extends RouteName> extends Omit<FormProps<R>, 'onSuccess' | 'onCancel' | 'done'> {
  /** On the button that opens it. */
  label: string
  labelTone?: Tone
  title: string
}

/** A button that asks before it acts. */
export function OperationDialog<R extends RouteName>({ label, labelTone, title, ...form }: DialogProps<R>): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button tone={labelTone} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={() => mayLeave(document.querySelector('[role=dialog]')) && close()}>
          <OperationForm {...form} onSuccess={close} onCancel={close} />
        </Dialog>
      )}
    </>
  )
}

/** A button that acts at once, for what is easily undone. */
export function OperationButton<R extends RouteName>({
  route,
  input,
  destination,
  tone,
  children,
}: Bound<R> & { input: Sent<R>; children: ReactNode }): ReactNode {
  const { mutate, error, isPending, reset } = useOperation(route, destination)
  return (
    <>
      <Button tone={tone} disabled={isPending} onClick={() => mutate(input)}>
        {children}
      </Button>
      {error && (
        <Dialog title="That did not work" onClose={reset}>
          <ErrorNote error={error} />
        </Dialog>
      )}
    </>
  )
}
