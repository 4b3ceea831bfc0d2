import type { ReactNode } from 'react'
import type { CustomCheck } from '@/lib/domain/settings'
import { fivePoints } from '@/lib/present/starting-rubrics'
import { Button, RemoveButton } from '../ui/button'
import { Checkbox, Input, Select } from '../ui/fields'
import { draftOf, nextKey, tolerancesOf, withOption, type CheckDraft, type OptionDraft } from './check-drafts'

interface Props {
  check: CheckDraft
  onChange: (change: Partial<CheckDraft>) => void
}

function Options({ check, onChange }: Props): ReactNode {
  const { options, isScale } = check
  const set = (option: OptionDraft, change: Partial<OptionDraft>): void =>
    onChange({ options: options.map((one) => (one === option ? { ...one, ...change } : one)) })
  const [nameWidth, valueWidth] = ['min-w-0 flex-1 sm:w-36 sm:flex-none', 'w-20 shrink-0']
  return (
    <div className="space-y-3 sm:space-y-1.5">
      <div aria-hidden className="flex gap-2 font-medium max-sm:pe-10">
        <span className={nameWidth}>Option</span>
        {isScale && <span className={valueWidth}>Value</span>}
        <span className="max-sm:hidden">What it means</span>
      </div>
      {options.map((option, at) => (
        <div key={option.key} className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <input
            aria-label={`Option ${at + 1}`}
            required
            dir="auto"
            value={option.name}
            onChange={({ target }) => set(option, { name: target.value })}
            className={`control py-1.5 ${nameWidth}`}
          />
          {isScale &&
            (option.value === null ? (
              <span className={`text-[13px] text-muted ${valueWidth}`}>No value</span>
            ) : (
              <input
                aria-label={`Value of option ${at + 1}`}
                type="number"
                step="any"
                required
                value={option.value}
                onChange={({ target }) => set(option, { value: target.value })}
                className={`control py-1.5 ${valueWidth}`}
              />
            ))}
          <input
            aria-label={`What option ${at + 1} means`}
            placeholder="For reviewers, if it helps"
            dir="auto"
            maxLength={2000}
            value={option.description}
            onChange={({ target }) => set(option, { description: target.value })}
            className="control py-1.5 max-sm:order-last sm:flex-1"
          />
          <RemoveButton
            label={`Remove option ${at + 1}`}
            disabled={options.length <= 2}
            onClick={() => onChange({ options: options.filter((one) => one !== option) })}
          />
        </div>
      ))}
      <Button tone="link" onClick={() => onChange({ options: withOption(check) })}>
        Add an option
      </Button>
    </div>
  )
}

function ScaleRules({ check, onChange }: Props): ReactNode {
  const valued = check.options.filter(({ value }) => value !== null)
  const notApplicable = { key: nextKey(check.options), name: 'Not applicable', value: null, description: '' }
  return (
    <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
      <Select
        label="Ratings are a dispute"
        hint="Otherwise the answer gets their mean."
        value={String(check.tolerance)}
        options={[
          ['0', 'Whenever they differ'],
          ...tolerancesOf(check).map((gap): [string, string] => [String(gap), `When more than ${gap} apart`]),
          [String(Infinity), 'Never'],
        ]}
        onChange={({ target }) => onChange({ tolerance: Number(target.value) })}
      />
      <Checkbox
        label="Offer “not applicable”"
        hint="It leaves the answer out of the mean, so systems cannot be ranked by this scale."
        checked={valued.length < check.options.length}
        onChange={({ target }) => onChange({ options: target.checked ? [...valued, notApplicable] : valued })}
      />
    </div>
  )
}

function CheckFields({ check, onChange, onRemove }: Props & { onRemove: () => void }): ReactNode {
  const noun = check.isScale ? 'scale' : 'check'
  return (
    <div role="group" aria-label={check.id || `New ${noun}`} className="space-y-3 rounded-lg border p-3 sm:p-4">
      <div className="grid gap-x-2 gap-y-3 sm:grid-cols-[9rem_1fr]">
        <Input
          label="Short name"
          required
          autoFocus={!check.before.id}
          value={check.id}
          onChange={({ target }) => onChange({ id: target.value })}
        />
        <Input
          label="What to ask"
          required
          dir="auto"
          value={check.prompt}
          onChange={({ target }) => onChange({ prompt: target.value })}
        />
      </div>
      <Options {...{ check, onChange }} />
      {check.isScale && <ScaleRules {...{ check, onChange }} />}
      <div className="flex flex-wrap items-center justify-between gap-x-4 border-t pt-2">
        <Checkbox
          label="A scale: options have values, and higher is better"
          checked={check.isScale}
          onChange={({ target }) => onChange({ isScale: target.checked })}
        />
        <Button tone="link" onClick={onRemove}>
          Remove this {noun}
        </Button>
      </div>
    </div>
  )
}

/** A rubric's custom checks, of which some may be scales. */
export function ChecksEditor({
  checks,
  onChange,
}: {
  checks: CheckDraft[]
  onChange: (checks: CheckDraft[]) => void
}): ReactNode {
  const add = (check: CustomCheck): void => onChange([...checks, draftOf(check, nextKey(checks))])
  return (
    <div className="space-y-3">
      {checks.map((check) => (
        <CheckFields
          key={check.key}
          check={check}
          onChange={(change) => onChange(checks.map((one) => (one === check ? { ...one, ...change } : one)))}
          onRemove={() => onChange(checks.filter((one) => one !== check))}
        />
      ))}
      <div className="flex gap-5">
        <Button tone="link" onClick={() => add({ id: '', prompt: '', options: ['yes', 'no'] })}>
          Add a check
        </Button>
        <Button tone="link" onClick={() => add(fivePoints('', ''))}>
          Add a rating scale
        </Button>
      </div>
    </div>
  )
}
