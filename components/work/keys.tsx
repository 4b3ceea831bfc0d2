import clsx from 'clsx'
import { createContext, useContext, type ComponentProps, type ReactNode } from 'react'
import { useHotkeys } from 'react-hotkeys-hook'
import { Kbd } from '../ui/marks'

/** Whether single-key shortcuts are on, and whether something else, such as a dialog, has the keyboard for now. */
export const Shortcuts = createContext({ areOn: true, arePaused: false })

/** Digits go by their place, so that they work on the number pad and on AZERTY. Letters go by what is printed, if it is Latin. */
function nameOf({ code, key }: KeyboardEvent): string {
  const digit = key.length === 1 && key !== '?' && /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]
  const letter = /^[^\p{ASCII}]$/u.test(key) && /^Key(\w)$/.exec(code)?.[1]
  return (digit || letter || key).toLowerCase()
}

type Handlers = Record<string, ((event: KeyboardEvent) => void) | false | undefined>

/** Handlers are named by key, in lower case. They rest while someone is typing. Exclusive ones silence all others. */
export function useKeys(handlers: Handlers, { isEnabled = true, isExclusive = false } = {}): void {
  const { areOn, arePaused } = useContext(Shortcuts)
  useHotkeys(
    '*',
    (event) => {
      // A dialog, such as an enlarged image, covers the checks, unless it is the preview that holds them.
      if ((event.target as Element).closest?.('[role=dialog]:not(:has(main))')) return
      const name = nameOf(event)

      const handler = handlers[name]
      if (isExclusive) event.stopPropagation()
      const isForControl = name === 'enter' && (event.target as Element).closest?.('button, a, summary')
      if (!handler || isForControl || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return
      event.preventDefault()
      // A key that is held down a moment too long must not label or submit the next thing too.
      if (!event.repeat || name.startsWith('arrow')) handler(event)
    },
    { enabled: isEnabled && areOn && !arePaused, eventListenerOptions: isExclusive },
  )
}

export function KeyHint({ children }: { children: ReactNode }): ReactNode {
  return useContext(Shortcuts).areOn ? (
    <span aria-hidden className="contents">
      <Kbd>{children}</Kbd>
    </span>
  ) : null
}

/** A quiet button that shows its key. A click leaves the keyboard where it was. */
export function KeyButton({
  hint,
  children,
  className,
  ...props
}: ComponentProps<'button'> & { hint?: string }): ReactNode {
  return (
    <button
      type="button"
      onMouseDown={(event) => event.preventDefault()}
      className={clsx(
        'inline-flex min-h-6 items-center gap-1.5 text-[13px] whitespace-nowrap text-muted hover:text-ink pointer-coarse:min-h-9',
        className,
      )}
      {...props}
    >
      {hint && <KeyHint>{hint}</KeyHint>}
      {children}
    </button>
  )
}
