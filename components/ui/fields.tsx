import clsx from 'clsx'
import { useId, type ComponentProps, type ReactNode } from 'react'

interface Described {
  label: string
  hint?: ReactNode
}

function Field({
  label,
  hint,
  className,
  children,
}: Described & { className?: string; children: (props: object) => ReactNode }): ReactNode {
  const id = useId()
  return (
    <div className={clsx('min-w-0', className)}>
      <label htmlFor={id} className="mb-1 block font-medium">
        {label}
      </label>
      {children({ id, className: 'control', 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="mt-1 text-[13px] text-muted">
          {hint}
        </p>
      )}
    </div>
  )
}

export function Input({ label, hint, className, ...props }: Described & ComponentProps<'input'>): ReactNode {
  return <Field {...{ label, hint, className }}>{(field) => <input {...field} {...props} />}</Field>
}

/** It grows with its text. */
export function Textarea({
  label,
  hint,
  className,
  rows = 3,
  ...props
}: Described & ComponentProps<'textarea'>): ReactNode {
  const style = { fieldSizing: 'content', minHeight: `calc(${rows}lh + 18px)`, maxHeight: '60vh' } as const
  return (
    <Field {...{ label, hint, className }}>
      {(field) => <textarea rows={rows} style={style} dir="auto" {...field} {...props} />}
    </Field>
  )
}

export function Select({
  label,
  hint,
  className,
  options,
  ...props
}: Described & ComponentProps<'select'> & { options: [value: string, name: string][] }): ReactNode {
  return (
    <Field {...{ label, hint, className }}>
      {(field) => (
        <select {...field} {...props}>
          {options.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}

export function Checkbox({ label, hint, ...props }: Described & ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex items-start gap-2.5 py-1">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...props} />
      <span>
        <span className="font-medium">{label}</span>{' '}
        {hint && <span className="block text-[13px] text-muted">{hint}</span>}
      </span>
    </label>
  )
}
