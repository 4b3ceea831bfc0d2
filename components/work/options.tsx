import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { CheckView } from '@/lib/contracts/work'
import { keysOf } from '@/lib/domain/option-keys'
import { KeyHint } from './keys'
import { labelName, meaningOf } from './label-guide'

function chosenClass({ kind, options }: CheckView, option: string): string {
  if (kind === 'custom' || kind === 'preference' || option === options[0]) return 'border-accent bg-accent'
  return ['contradicted', 'unsafe', 'critical'].includes(option) ? 'border-warn bg-warn' : 'border-slate bg-slate'
}

interface Props {
  check: CheckView
  label: string | undefined
  isFocused: boolean
  isLocked: boolean
  onChoose: (option: string) => void
}

/** A check's buttons. A scale's are joined into one row. */
export function Options({ check, label, isFocused, isLocked, onChoose }: Props): ReactNode {
  const { scale } = check
  const keys = keysOf(check)
  const buttons = check.options.map((option, at) => {
    const key = keys[at]
    const isNumeral = /^\d+$/.test(option) && key === option
    const showsKey = key && !isLocked && (scale ? !isNumeral : isFocused)
    return (
      <button
        key={option}
        type="button"
        aria-pressed={label === option}
        title={meaningOf(check, at)}
        disabled={isLocked}
        onMouseDown={(event) => event.preventDefault()}
        // The first of a double click may have moved another check under the pointer.
        onClick={({ detail }) => detail < 2 && onChoose(option)}
        className={clsx(
          'inline-flex min-h-7 items-center gap-1.5 border text-[13.5px] pointer-coarse:min-h-10',
          scale
            ? '-ms-px min-w-6 flex-auto justify-center px-1.5 first:ms-0 first:rounded-s-md last:rounded-e-md'
            : 'rounded-md px-3',
          label === option
            ? `${chosenClass(check, option)} relative font-medium text-on-fill`
            : 'border-edge bg-surface text-muted enabled:hover:text-ink',
        )}
      >
        {showsKey && <KeyHint>{key}</KeyHint>}
        {labelName(check, option)}
      </button>
    )
  })
  return scale ? <div className="flex min-w-0 flex-1 flex-wrap gap-y-1.5">{buttons}</div> : buttons
}
