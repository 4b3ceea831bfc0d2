import { rangeOf } from '@/lib/domain/checks'
import { unique } from '@/lib/domain/collections'
import type { CustomCheck } from '@/lib/domain/settings'

export interface OptionDraft {
  key: number
  name: string
  /** As typed. Null for an option that leaves the answer out of the mean. */
  value: string | null
  description: string
}

/** A custom check while it is being edited. */
export interface CheckDraft {
  key: number
  id: string
  prompt: string
  isScale: boolean
  options: OptionDraft[]
  /** Infinite where it spans the scale, so that it still does after the values change. */
  tolerance: number
  /** What the editor does not show stays as it is here. */
  before: CustomCheck
}

export const nextKey = (rows: { key: number }[]): number => Math.max(-1, ...rows.map(({ key }) => key)) + 1

const tidy = (value: number): number => Number(value.toPrecision(12))

function spanOf(values: (number | null)[]): number {
  const { min, max } = rangeOf(values)
  return tidy(Math.max(0, max - min))
}

export function draftOf(check: CustomCheck, key: number): CheckDraft {
  const { id, prompt, options, values, descriptions, tolerance = 0 } = check
  return {
    ...{ key, id, prompt, isScale: !!values, before: check },
    options: options.map((name, at) => ({
      key: at,
      name,
      value: values ? (values[at]?.toString() ?? null) : '',
      description: descriptions?.[at] ?? '',
    })),
    tolerance: values && tolerance >= spanOf(values) ? Infinity : tolerance,
  }
}

const valuesOf = ({ options }: CheckDraft): (number | null)[] =>
  options.map(({ value }) => (value === null ? null : Number(value)))

/** One that was not touched comes back exactly as it was, or saving would be an amendment. */
export function checkOf(draft: CheckDraft): CustomCheck {
  const { values: _, tolerance: was, descriptions: described, ...rest } = draft.before
  const values = valuesOf(draft)
  const tolerance = draft.tolerance === Infinity ? Math.max(spanOf(values), was ?? 0) : draft.tolerance
  const descriptions = draft.options.map(({ description }) => description)
  return {
    ...rest,
    id: draft.id.trim(),
    prompt: draft.prompt,
    options: draft.options.map(({ name }) => name.trim()),
    ...(draft.isScale && { values }),
    ...(((draft.isScale && tolerance > 0) || was === 0) && { tolerance: draft.isScale ? tolerance : 0 }),
    ...((described || descriptions.some(Boolean)) && { descriptions }),
  }
}

const MOST_TOLERANCES = 20

/** Those between none and the whole scale that make a difference. */
export function tolerancesOf(draft: CheckDraft): number[] {
  const values = valuesOf(draft).filter((value) => value !== null)
  const ascending = (gaps: number[]): number[] => unique(gaps).sort((a, b) => a - b)
  const gaps = ascending(values.flatMap((a) => values.map((b) => tidy(Math.abs(a - b))))).slice(1, -1)
  return ascending([...gaps.slice(0, MOST_TOLERANCES), draft.tolerance]).filter((gap) => gap > 0 && gap < Infinity)
}

/** It goes after the last that has a value, and carries on the count. */
export function withOption({ options, isScale }: CheckDraft): OptionDraft[] {
  const at = options.findLastIndex(({ value }) => value !== null)
  const last = options[at]
  const value = isScale && last?.value ? String(tidy(Number(last.value) + 1)) : ''
  const name = last?.name === last?.value ? value : ''
  return options.toSpliced(at + 1, 0, { key: nextKey(options), name, value, description: '' })
}
