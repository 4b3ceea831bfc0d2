import { useMemo, useState } from 'react'
import { NARROW, TOUCH, useMedia } from '@/lib/client/use-media'
import type { Item } from '@/lib/client/work-routes'
import type { CheckView } from '@/lib/contracts/work'
import { keysOf } from '@/lib/domain/option-keys'
import type { Highlight } from '../answer/answer-text'
import { claimSpans } from '../answer/claims'
import { useKeys } from './keys'

export interface Focus<C extends CheckView> {
  check: C
  /** Under a finger nothing may move, so a label leaves the focus where it is and no check folds. */
  isTouch: boolean
  /** Changes when the check should be scrolled to, and is 0 when it should not. */
  reveal: number
  set: (check: C) => void
  /** The person has gone to it themselves. */
  follow: (check: C) => void
  click: (check: C, option: string) => void
  /** A source that was asked for, and that no check cites there. */
  peeked: string | undefined
  sources: string[]
  activeSource: string | undefined
  claim: Highlight[]
  /** A click on a marker in the answer. */
  showSource: (source: string, at: number) => void
}

interface Options<C extends CheckView> {
  item: Item
  /** In the order shown. */
  checks: C[]
  isOpen: (check: C) => boolean
  isLocked: boolean
  /** `isLast` says that the focus would have moved on, but no other check is still open. */
  onLabel: (check: C, option: string, isLast: boolean) => void
}

/** An answer may have nothing to label, and still needs its reviews. */
const NO_CHECK: CheckView = { id: '', kind: 'custom', prompt: '', options: [] }

/** The focused check: a digit labels it and moves on, and the arrows move without labelling. */
export function useFocus<C extends CheckView>({ item, checks, isOpen, isLocked, onLabel }: Options<C>): Focus<C> {
  const [focusedId, setFocusedId] = useState(() => checks.find(isOpen)?.id)
  const isTouch = useMedia(TOUCH)
  // On a phone the checks are below the answer, which has to be read first.
  const [reveal, setReveal] = useState(useMedia(NARROW) ? 0 : 1)
  const [peeked, setPeeked] = useState<string>()
  const check = checks.find(({ id }) => id === focusedId) ?? checks[0] ?? (NO_CHECK as C)
  const sources = useMemo(() => item.evidence.map(({ id }) => id), [item.evidence])
  const claims = useMemo(() => claimSpans(item.answer ?? '', item.checks), [item.answer, item.checks])

  const set = (next: C | undefined): void => {
    if (next) setFocusedId(next.id)
    setPeeked(undefined)
    setReveal(reveal + 1)
  }
  const follow = (next: C): void => {
    if (next === check) return
    set(next)
    setReveal(0)
  }
  const tap = (chosen: C, option: string): void => {
    follow(chosen)
    onLabel(chosen, option, false)
  }
  const choose = (chosen: C, option: string): void => {
    const at = checks.indexOf(chosen)
    const next = [...checks.slice(at + 1), ...checks.slice(0, at)].find(isOpen)
    set(next ?? chosen)
    onLabel(chosen, option, !next)
  }
  const digits = isLocked
    ? []
    : keysOf(check).flatMap((key, at) => (key ? [[key, () => choose(check, check.options[at]!)]] : []))
  useKeys({
    ...Object.fromEntries(digits),
    arrowdown: () => set(checks[checks.indexOf(check) + 1]),
    arrowup: () => set(checks[checks.indexOf(check) - 1]),
  })

  const span = peeked ? undefined : claims.get(check.id)
  return {
    check,
    isTouch,
    reveal,
    set,
    follow,
    click: isTouch ? tap : choose,
    peeked,
    sources,
    activeSource: peeked ?? check.source,
    claim: span ? [{ ...span, tone: 'claim' }] : [],
    showSource(source, at) {
      const citing = checks
        .filter((one) => one.source === source && (claims.get(one.id)?.start ?? Infinity) <= at)
        .at(-1)
      if (citing) set(citing)
      else setPeeked(source)
    },
  }
}
