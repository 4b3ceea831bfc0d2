import { splitList } from '@/lib/client/lists'
import { sameValue } from '@/lib/domain/collections'
import { opponentsOf } from '@/lib/domain/preferences/schedule'
import type { Settings } from '@/lib/domain/settings'
import { fromRows } from './field-values'
import { readRows } from './row-editor'

export const EDITED_PARTS = ['title', 'scope', 'guidelines', 'rubric', 'review', 'official'] as const

export const asPercent = (share: number): number => Number((share * 100).toPrecision(12))

const lines = (text: unknown): string => String(text).replace(/\r\n?/g, '\n')

/** Each part as the form has it. What the form does not show stays. */
function partsIn(form: FormData, was: Settings): Record<(typeof EDITED_PARTS)[number], unknown> {
  const { rubric, review, official } = was
  const [credit, mark] = [form.get('partial_credit'), Number(form.get('pass_mark'))]
  const cap = Number(form.get('max_per_person')) || null
  const preferences: unknown[] = JSON.parse(String(form.get('preferences')))
  const opponents = Number(form.get('opponents') ?? opponentsOf(review))
  return {
    title: form.get('title'),
    scope: form.get('scope'),
    guidelines:
      lines(form.get('guidelines')) === lines(was.guidelines) ? was.guidelines : lines(form.get('guidelines')),
    rubric: {
      ...rubric,
      safety: form.has('safety'),
      citations: form.has('citations'),
      partial_credit: credit ? Number(credit) : null,
      checks: JSON.parse(String(form.get('checks'))),
      ...((preferences.length > 0 || rubric.preferences) && { preferences }),
    },
    review: {
      ...review,
      reviewers: Number(form.get('reviewers')),
      resolve: form.get('resolve'),
      ...(opponents !== opponentsOf(review) && { opponents }),
      pass_mark: mark === asPercent(review.pass_mark) ? review.pass_mark : mark / 100,
      guesses: Number(form.get('guesses')),
      ...(cap !== (review.max_per_person ?? null) && { max_per_person: cap }),
      ...(form.has('show_instructions') !== !!review.show_instructions && {
        show_instructions: !review.show_instructions,
      }),
    },
    official: {
      ...official,
      rank_by: form.get('rank_by'),
      seeds: splitList(form.get('seeds')).map((seed) => (/^-?\d+$/.test(seed) ? Number(seed) : seed)),
      ...Object.fromEntries(['same', 'measured', 'disclose'].map((list) => [list, splitList(form.get(list))])),
      require: fromRows(readRows(form, 'require'), official.require),
    },
  }
}

/** Only the parts that changed are sent, so a change made elsewhere to another part is no conflict. */
export function readSettings(form: FormData, was: Settings): Record<'settings' | 'was', Record<string, unknown>> {
  const changed = Object.entries(partsIn(form, was)).filter(([part, value]) => !sameValue(value, was[part]))
  return { settings: Object.fromEntries(changed), was: Object.fromEntries(changed.map(([part]) => [part, was[part]])) }
}
