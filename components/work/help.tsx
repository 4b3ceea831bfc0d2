import type { ReactNode } from 'react'
import type { CheckView, WorkKind } from '@/lib/contracts/work'
import { StyledText } from '../answer/styled-text'
import { Dialog } from '../ui/dialog'
import { Checkbox } from '../ui/fields'
import { Kbd } from '../ui/marks'
import { LabelGuide, SECTION_TITLES } from './label-guide'

const KEYS: [keys: string[], does: string, only?: WorkKind][] = [
  [['1', '2', '3'], 'Label the highlighted check and move on'],
  [['Enter'], 'Submit'],
  [['↑', '↓'], 'Move between checks'],
  [['←'], 'Go back to what you submitted before, to revise it'],
  [['→'], 'Return to the queue'],
  [['N'], 'Write a note on the highlighted check', 'review'],
  [['Q'], 'Quote the selected words, or choose some with the arrow keys. A check can have several quotes', 'review'],
  [['N'], 'Write the reason. In it, ↑ brings back an earlier one', 'dispute'],
  [['A'], 'Show the agreed checks, to overrule one', 'dispute'],
  [['L'], 'Later: move this to the end of your queue'],
  [['X'], 'Recuse: give this up, with a reason'],
  [['F'], 'Tell the owner that the question is flawed', 'review'],
  [['R'], 'Switch between formatted and plain text'],
  [['G'], 'Guidelines'],
]

interface KeysProps {
  kind: WorkKind
  areOn: boolean
  onSwitch: (areOn: boolean) => void
  onClose: () => void
}

export function KeysDialog({ kind, areOn, onSwitch, onClose }: KeysProps): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl className="mb-4 grid grid-cols-[auto_1fr] items-center gap-x-5 gap-y-2">
        {KEYS.filter(([, , only]) => !only || only === kind).map(([keys, does]) => (
          <div key={does} className="contents">
            <dt className="flex gap-1">
              {keys.map((key) => (
                <Kbd key={key} className="inline-flex!">
                  {key}
                </Kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <Checkbox
        label="Use these keys"
        hint="Turn them off if they clash with a screen reader. Every button can still be reached with Tab."
        checked={areOn}
        onChange={(event) => onSwitch(event.target.checked)}
      />
    </Dialog>
  )
}

export function GuidelinesPanel({
  guidelines,
  checks,
  onClose,
}: {
  guidelines: string
  checks: CheckView[]
  onClose: () => void
}): ReactNode {
  const kinds = checks.filter((check, at) =>
    check.kind === 'custom' ? check.descriptions : checks.findIndex(({ kind }) => kind === check.kind) === at,
  )
  return (
    <Dialog title="Guidelines" shape="side" onClose={onClose}>
      <div className="text-[15px]/relaxed">
        {guidelines ? (
          <StyledText text={guidelines} />
        ) : (
          <p className="text-muted">The owner has written none for this study.</p>
        )}
      </div>
      {kinds.map((check) => (
        <section key={check.id} className="mt-5 border-t pt-4">
          {check.kind === 'custom' ? (
            <h3 dir="auto" className="font-semibold">
              {check.prompt}
            </h3>
          ) : (
            <h3 className="eyebrow mb-1">{SECTION_TITLES[check.kind]}</h3>
          )}
          <LabelGuide check={check} />
        </section>
      ))}
    </Dialog>
  )
}
