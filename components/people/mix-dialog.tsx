'use client'

import type { ReactNode } from 'react'
import { LIMITS } from '@/lib/domain/limits'
import type { MixedAs } from '@/lib/domain/mixing'
import { OperationDialog } from '../forms/operation'
import { Input } from '../ui/fields'

const WORDS: Record<MixedAs, [label: string, text: string]> = {
  cover: [
    'Mix in decided answers',
    'Each goes, unmarked, to whoever reviews a waiting answer to the same question, so it adds to their work. The new labels count in no score, and a release reports how often they match the old ones.',
  ],
  attention: [
    'Use decided answers',
    'Answers that are already decided go, unmarked, to reviewers who have not seen them. Their final labels are taken as right, and the new labels count in no score.',
  ],
}

export function MixDialog({ name, as, count }: { name: string; as: MixedAs; count: number }): ReactNode {
  const [label, text] = WORDS[as]
  return (
    <OperationDialog
      route="mixIn"
      input={{ name, as }}
      read={(form) => ({ count: Number(form.get('count')) })}
      label={label}
      title={label}
      action="Save"
    >
      <p>{text}</p>
      <Input
        label="How many"
        name="count"
        type="number"
        min={0}
        max={LIMITS.mixedAnswers}
        required
        defaultValue={Math.min(count, LIMITS.mixedAnswers)}
        hint="They are drawn at random, in place of any drawn before. 0 stops it."
      />
    </OperationDialog>
  )
}
