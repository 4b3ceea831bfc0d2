import type { ComponentProps, ReactNode } from 'react'
import { Input } from '../ui/fields'

/** Tells its value on Enter or on leaving it, since each change reads the files again. */
export function SettledInput({
  onSettle,
  className,
  ...props
}: ComponentProps<typeof Input> & { onSettle: (value: string) => void }): ReactNode {
  const settle = (input: HTMLInputElement): void => {
    if (input.value !== input.defaultValue) onSettle(input.value.trim())
  }
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault()
        settle(event.currentTarget.elements[0] as HTMLInputElement)
      }}
    >
      <Input {...props} onBlur={({ target }) => settle(target)} />
    </form>
  )
}
