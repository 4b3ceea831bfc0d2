import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react'

const QUESTION = 'You have changes that are not saved. Leave them?'
const asked = new WeakSet<Event>()

/** Asks, if a form inside `within` has unsaved changes. */
export const mayLeave = (within: ParentNode | null = document): boolean =>
  !within?.querySelector('[data-unsaved]') || confirm(QUESTION)

/** The reason for a change is no part of it. */
const valuesIn = (form: HTMLFormElement): string =>
  JSON.stringify(
    Array.from(
      form.querySelectorAll<HTMLInputElement>('input:not([name=reason]), textarea, select'),
      ({ value, checked }) => [value, checked],
    ),
  )

interface Edits {
  ref: RefObject<HTMLFormElement | null>
  isEdited: boolean
  /** Takes the fields as they are now for what is saved. */
  settle: () => void
}

/** Follows a form's fields, also where a button adds or removes some. `version` changes when they are drawn afresh. */
export function useEdits(version: number, onEdit: () => void): Edits {
  const ref = useRef<HTMLFormElement>(null)
  const values = useRef({ saved: '', last: '' })
  const [isEdited, setEdited] = useState(false)
  const compare = useEffectEvent(() => {
    const now = ref.current ? valuesIn(ref.current) : values.current.last
    if (now === values.current.last) return
    values.current.last = now
    setEdited(now !== values.current.saved)
    onEdit()
  })
  useLayoutEffect(() => {
    const form = ref.current!
    values.current = { saved: valuesIn(form), last: valuesIn(form) }
    // After React's own handlers: drawing a controlled field again before them would undo the keystroke.
    const look = (): void => compare()
    const observer = new MutationObserver(look)
    observer.observe(form, { childList: true, subtree: true })
    for (const type of ['input', 'change']) window.addEventListener(type, look)
    return () => {
      observer.disconnect()
      for (const type of ['input', 'change']) window.removeEventListener(type, look)
    }
  }, [version])
  const settle = (): void => {
    values.current.saved = values.current.last
    setEdited(false)
  }
  return { ref, isEdited, settle }
}

/** Asks before a link, a reload or the Back button loses what was typed. */
export function useLeavingGuard(isOn: boolean): void {
  useEffect(() => {
    if (!isOn) return
    const stop = new AbortController()
    const options = { signal: stop.signal, capture: true }
    const askOnce = (event: Event): void => {
      // Several forms may be listening, and the first speaks for all.
      if (asked.has(event)) return
      asked.add(event)
      if (!mayLeave()) event.preventDefault()
    }
    addEventListener('beforeunload', (event) => event.preventDefault(), options)
    addEventListener(
      'click',
      (event) => {
        const link = (event.target as Element).closest?.('a[href]:not([href^="#"])')
        if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) askOnce(event)
      },
      options,
    )
    ;(window as { navigation?: EventTarget }).navigation?.addEventListener(
      'navigate',
      (event) =>
        event.cancelable && (event as { navigationType?: string }).navigationType === 'traverse' && askOnce(event),
      options,
    )
    return () => stop.abort()
  }, [isOn])
}
