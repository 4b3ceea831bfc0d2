import clsx from 'clsx'
import { useEffect, useRef, useState, type ReactNode } from 'react'

/** `written` has its delimiters. `children` stand in until it is typeset, and for good if it cannot be. */
export function Formula({
  written,
  attributes,
  children,
}: {
  written: string
  attributes?: { className?: string }
  children: ReactNode
}): ReactNode {
  const target = useRef<HTMLSpanElement>(null)
  const [drawn, setDrawn] = useState<string>()
  const isDisplay = !written.startsWith('\\(')
  useEffect(() => {
    let isCurrent = true
    import('./typeset')
      .then(({ typeset }) => {
        if (!isCurrent) return
        typeset(written.slice(2, -2), target.current!, isDisplay)
        setDrawn(written)
      })
      .catch(() => undefined)
    return () => void (isCurrent = false)
  }, [written, isDisplay])
  const isDrawn = drawn === written
  return (
    <>
      <span
        {...(isDrawn && attributes)}
        ref={target}
        dir="ltr"
        title={written}
        hidden={!isDrawn}
        className={clsx('formula', isDisplay ? 'block py-1' : 'inline-block', attributes?.className)}
      />
      {!isDrawn && children}
    </>
  )
}
