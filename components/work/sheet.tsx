import type { ReactNode, Ref } from 'react'
import { NARROW, useMedia } from '@/lib/client/use-media'
import { usePreference } from '@/lib/client/use-preference'
import type { Draft, Item } from '@/lib/client/work-routes'
import type { CheckView } from '@/lib/contracts/work'
import { sum } from '@/lib/domain/numbers'
import { AnswerText, type Highlight } from '../answer/answer-text'
import { PairPanes } from '../answer/pair-panes'
import { ReadingPanes } from '../answer/reading-panes'
import { FoldedEvidence } from './folded-evidence'
import { KeyButton, useKeys } from './keys'
import type { Focus } from './use-focus'

/** What the workbench gives the sheet for one answer or dispute. */
export interface SheetProps<T extends Item> {
  item: T
  /** Undefined until they have touched it. */
  draft: Draft | undefined
  isLocked: boolean
  isRevising: boolean
  /** They have done only a few so far. */
  isNew: boolean
  reasons: string[]
  /** Later, previous and the like, and whether all is saved. */
  actions: ReactNode
  status: ReactNode
  onChange: (draft: Draft) => void
  onSubmit: (draft: Draft) => void
}

interface Props {
  item: Item
  focus: Pick<Focus<CheckView>, 'check' | 'sources' | 'activeSource' | 'claim' | 'showSource' | 'peeked'>
  quotes: Highlight[]
  answerRef?: Ref<HTMLDivElement>
  /** Beside the heading of the answer. */
  tools?: ReactNode
  actions: ReactNode
  status: ReactNode
  submit: ReactNode
  children: ReactNode
}

/** In characters: about a phone's screen. More would push the checks far down. */
const SHORT_EVIDENCE = 1000

/** The layout that reviewing and resolving share: what is read on the left, and what is decided on the right. */
export function Sheet({ item, focus, quotes, answerRef, tools, actions, status, submit, children }: Props): ReactNode {
  const [isPlain, setPlain] = usePreference('plain-text', false)
  useKeys({ r: () => setPlain(!isPlain) })
  const { evidence } = item
  const isFolded = useMedia(NARROW) && sum(evidence.map(({ text }) => text.length)) > SHORT_EVIDENCE
  const allTools = (
    <div className="flex flex-wrap items-center justify-end gap-x-5">
      {tools}
      <KeyButton hint="R" onClick={() => setPlain(!isPlain)}>
        {isPlain ? 'Formatted' : 'Plain text'}
      </KeyButton>
    </div>
  )
  if (item.answers)
    return (
      <main className="flex min-h-0 flex-1 flex-col">
        <PairPanes reading={isFolded ? { ...item, evidence: [] } : item} plain={isPlain} tools={allTools} />
        {isFolded && <FoldedEvidence evidence={evidence} plain={isPlain} />}
        <div
          role="group"
          aria-label="Checks"
          tabIndex={0}
          className="shrink-0 border-t bg-surface px-5 py-3 -outline-offset-2 lg:max-h-[36%] lg:overflow-y-auto lg:px-10"
        >
          <div className="mx-auto max-w-2xl">{children}</div>
        </div>
        <div className="flex flex-wrap items-center justify-end gap-x-4 border-t bg-surface px-5 py-2.5 lg:px-10">
          <div className="me-auto flex flex-wrap items-center gap-x-4">{actions}</div>
          {status}
          {submit}
        </div>
      </main>
    )
  return (
    <main className="min-h-0 flex-1 lg:grid lg:grid-cols-[minmax(0,1fr)_clamp(27rem,39%,44rem)] lg:grid-rows-1">
      <ReadingPanes
        plain={isPlain}
        reading={isFolded ? { ...item, evidence: [] } : item}
        activeSource={focus.activeSource}
        spotlight={`${focus.check.id} ${quotes[0]?.end}`}
        tools={allTools}
      >
        <div ref={answerRef}>
          <AnswerText
            text={item.answer!}
            sources={focus.sources}
            plain={isPlain}
            highlights={[...quotes, ...focus.claim]}
            activeSource={focus.activeSource}
            onSource={focus.showSource}
          />
        </div>
      </ReadingPanes>
      {isFolded && <FoldedEvidence evidence={evidence} peeked={focus.peeked} plain={isPlain} />}
      <div className="flex min-h-0 flex-col bg-surface max-lg:border-t lg:border-l">
        <div
          role="group"
          aria-label="Checks"
          tabIndex={0}
          className="min-h-0 flex-1 space-y-3 px-5 py-5 -outline-offset-2 lg:overflow-y-auto lg:px-8"
        >
          {children}
        </div>
        <div className="flex flex-wrap items-center gap-x-4 border-t px-5 pt-2 empty:hidden max-lg:pb-2 lg:px-8">
          {actions}
        </div>
        <div className="sticky bottom-0 flex items-center justify-between gap-4 bg-surface px-5 py-2.5 max-lg:border-t lg:px-8">
          {status}
          {submit}
        </div>
      </div>
    </main>
  )
}
