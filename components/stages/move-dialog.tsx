'use client'

import { useState, type ReactNode } from 'react'
import { RESOLVING, REVIEWING } from '@/lib/client/work-routes'
import { MOVE_EFFECTS, moveCosts, type Move } from '@/lib/present/stages'
import { OperationForm } from '../forms/operation'
import { Button, type Tone } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { ErrorNote, Notice, Skeleton } from '../ui/layout'
import { useStage } from './use-stage'
import { useUnsaved } from './use-unsaved'

interface AskingProps {
  name: string
  move: Move
  /** Drawn once the cost is known. */
  children: (warning: ReactNode, tone: Tone) => ReactNode
}

/** Says what a move to a later stage does and costs, as things are when it is asked. */
export function Asking({ name, move, children }: AskingProps): ReactNode {
  const { data, error } = useStage(name)
  const [reviews, resolutions] = [useUnsaved(REVIEWING), useUnsaved(RESOLVING)]
  if (!data) return error ? <ErrorNote error={error} /> : <Skeleton rows={2} />
  const costs = moveCosts(move, data, reviews + (move === 'unblind' ? resolutions : 0))
  const warning = (
    <>
      <p>{MOVE_EFFECTS[move]} This cannot be undone.</p>
      {costs.length > 0 ? (
        <Notice tone="warn">
          {costs.map((cost) => (
            <p key={cost} className="not-first:mt-1.5">
              {cost}
            </p>
          ))}
        </Notice>
      ) : (
        <p className="text-muted">No answer{move === 'unblind' && ' or dispute'} is waiting for you.</p>
      )}
    </>
  )
  return children(warning, costs.length > 0 ? 'danger' : 'primary')
}

interface Props {
  name: string
  move: Move
  label: string
  tone?: Tone
  destination?: string
  onMoved?: () => void
}

export function MoveDialog({ name, move, label, tone = 'primary', destination, onMoved }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  const isFinish = move === 'finish'
  return (
    <>
      <Button tone={tone} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={isFinish ? 'Finish reviewing?' : 'Unblind yourself?'} onClose={close}>
          <Asking name={name} move={move}>
            {(warning, actionTone) => (
              <OperationForm
                route={move}
                input={isFinish ? { name } : { name, unblind: true }}
                action={isFinish ? 'Finish' : 'Unblind me'}
                tone={actionTone}
                destination={destination}
                onCancel={close}
                onSuccess={() => {
                  close()
                  onMoved?.()
                }}
              >
                {warning}
              </OperationForm>
            )}
          </Asking>
        </Dialog>
      )}
    </>
  )
}
