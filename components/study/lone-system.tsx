import type { ReactNode } from 'react'
import { plural } from '@/lib/present/wording'
import { MixDialog } from '../people/mix-dialog'
import { Notice } from '../ui/layout'

/** `questions` are those that wait for reviews and have an answer that could be mixed in. */
export function LoneSystem({ name, mixed, questions }: { name: string; mixed: number; questions: number }): ReactNode {
  const remedy = questions ? 'Mixing in answers that are already decided' : 'Importing other systems’ answers first'
  return (
    <Notice
      tone={mixed ? 'plain' : 'warn'}
      aside={questions > 0 && <MixDialog name={name} as="cover" count={mixed || questions} />}
    >
      All that is left to review comes from one system,{' '}
      {mixed
        ? `so ${plural(mixed, 'decided answer is', 'decided answers are')} mixed in.`
        : `so reviewers can infer which. A release will say so. ${remedy} avoids this.`}
    </Notice>
  )
}
