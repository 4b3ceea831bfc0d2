import { useEffect, useRef, type ReactNode } from 'react'
import type { ReadingView } from '@/lib/contracts/work'
import { plural } from '@/lib/present/wording'
import { Passage } from '../answer/passage'

/** Long evidence in one column. It opens at a passage whose marker is tapped. */
export function FoldedEvidence({
  evidence,
  peeked,
  plain,
}: Pick<ReadingView, 'evidence'> & { peeked?: string; plain: boolean }): ReactNode {
  const fold = useRef<HTMLDetailsElement>(null)
  useEffect(() => {
    const passage = fold.current!.querySelector('[data-active]')
    if (!passage) return
    fold.current!.open = true
    passage.scrollIntoView()
  }, [peeked])
  return (
    <details ref={fold} className="border-t px-4">
      <summary className="eyebrow sticky top-0 bg-page py-3.5">Evidence · {plural(evidence.length, 'passage')}</summary>
      <div role="group" aria-label="Evidence" className="space-y-2 pb-6 *:scroll-mt-12">
        {evidence.map((passage) => (
          <Passage key={passage.id} passage={passage} isActive={passage.id === peeked} plain={plain} />
        ))}
      </div>
    </details>
  )
}
