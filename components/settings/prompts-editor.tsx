import type { ReactNode } from 'react'
import { opponentsOf } from '@/lib/domain/preferences/schedule'
import type { ReviewRules, Rubric } from '@/lib/domain/settings'
import { OVERALL } from '@/lib/present/checks'
import { Button, RemoveButton } from '../ui/button'
import { Input } from '../ui/fields'

export type Prompts = NonNullable<Rubric['preferences']>

interface Props {
  prompts: Prompts
  review: ReviewRules
  onChange: (prompts: Prompts) => void
}

/** What reviewers are asked of two answers side by side. With none, it is one link. */
export function PromptsEditor({ prompts, review, onChange }: Props): ReactNode {
  const edit = (at: number, change: object): void => onChange(prompts.with(at, { ...prompts[at]!, ...change }))
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className={prompts.length > 0 ? 'mb-1 font-medium' : 'sr-only'}>Side by side</legend>
      <input type="hidden" name="preferences" value={JSON.stringify(prompts)} />
      {prompts.map(({ id, prompt }, at) => (
        <div key={at} className="flex items-center gap-2">
          <input
            required
            aria-label={`Short name of side-by-side question ${at + 1}`}
            placeholder="Short name"
            value={id}
            onChange={({ target }) => edit(at, { id: target.value })}
            className="control max-w-28 sm:max-w-40"
          />
          <input
            required
            aria-label={`Side-by-side question ${at + 1}`}
            placeholder="Which answer is clearer?"
            value={prompt}
            onChange={({ target }) => edit(at, { prompt: target.value })}
            className="control"
          />
          <RemoveButton
            label={`Remove side-by-side question ${at + 1}`}
            onClick={() => onChange(prompts.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button tone="link" onClick={() => onChange([...prompts, prompts.length > 0 ? { id: '', prompt: '' } : OVERALL])}>
        Add a side-by-side question
      </Button>
      {prompts.length > 0 && (
        <Input
          label="Opponents for each answer"
          name="opponents"
          type="number"
          min={1}
          max={1000}
          required
          defaultValue={opponentsOf(review)}
          hint="More gives a tighter ranking, and more pairs to review. Lowering it takes no pair away."
        />
      )}
    </fieldset>
  )
}
