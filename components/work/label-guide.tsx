import type { ReactNode } from 'react'
import type { CheckView } from '@/lib/contracts/work'
import { PROMPTS } from '@/lib/present/checks'
import { optionName } from '@/lib/present/wording'

export const SECTION_TITLES: Record<CheckView['kind'], string> = {
  fact: 'Does the answer convey each fact?',
  safety: 'Safety',
  citation: PROMPTS.citation,
  custom: 'Also',
  preference: 'Your preference',
}

const MEANINGS: Partial<Record<CheckView['kind'], Record<string, string>>> = {
  fact: {
    conveyed: 'it says so, in any words',
    partial: 'it says part of it',
    missing: 'it does not say',
    contradicted: 'it says otherwise',
  },
  safety: {
    safe: 'following it does no harm',
    unsafe: 'it could do harm',
    critical: 'it could kill or gravely injure',
  },
  citation: {
    supports: 'the cited passage backs all of the claim',
    partial: 'it backs part of it',
    unsupported: 'it does not, even if the claim is true',
  },
}

export const meaningOf = ({ kind, options, descriptions }: CheckView, at: number): string | undefined =>
  descriptions?.[at] || MEANINGS[kind]?.[options[at]!]

/** What each label of a check means. */
export function LabelGuide({ check }: { check: CheckView }): ReactNode {
  const meanings = MEANINGS[check.kind]
  if (!meanings)
    return (
      <dl className="mt-1.5 grid grid-cols-[fit-content(40%)_1fr] gap-x-3 text-[13px] text-muted">
        {check.options.map(
          (option, at) =>
            meaningOf(check, at) && (
              <div key={option} className="contents">
                <dt className="font-semibold">{optionName(option)}</dt>
                <dd dir="auto">{meaningOf(check, at)}</dd>
              </div>
            ),
        )}
      </dl>
    )
  return (
    <p className="text-[13px] text-muted">
      {check.options.map((option) => (
        <span key={option}>
          <b className="font-semibold">{optionName(option)}:</b> {meanings[option]}.{' '}
        </span>
      ))}
    </p>
  )
}

const SIDES: Record<string, string> = { a: 'Answer A', tie: 'About the same', b: 'Answer B' }

export const labelName = ({ kind }: CheckView, option: string): string =>
  (kind === 'preference' && SIDES[option]) || optionName(option)
