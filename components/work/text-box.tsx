import clsx from 'clsx'
import type { ComponentProps, ReactNode } from 'react'
import { isComposing } from '@/lib/client/composition'
import { LIMITS } from '@/lib/domain/limits'

interface Props extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  onChange: (text: string) => void
  onEnter: () => void
  onEscape: () => void
}

/** Enter finishes and Shift+Enter breaks the line. An Enter that ends an input method's composition does neither. */
export function TextBox({ onChange, onEnter, onEscape, onKeyDown, className, ...props }: Props): ReactNode {
  return (
    <textarea
      dir="auto"
      rows={2}
      maxLength={LIMITS.noteCharacters}
      className={clsx('control block field-sizing-content min-h-14 resize-none', className)}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (isComposing(event.nativeEvent)) return
        const finish =
          event.key === 'Escape' ? onEscape : event.key === 'Enter' && !event.shiftKey ? onEnter : undefined
        if (!finish) return onKeyDown?.(event)
        event.preventDefault()
        if (!event.repeat) finish()
      }}
      {...props}
    />
  )
}
