import type { ReviewContent } from '../../contracts/work'
import { sameValue } from '../../domain/collections'
import { without } from '../../domain/reopening'
import type { Review } from '../db/generated/client'

/**
 * Of one review's rows, in order, the versions that its author wrote. A guess adds a row too, and so does an amendment
 * that takes labels back, but those say nothing new.
 */
export function ownVersions(rows: Pick<Review, 'version' | 'body'>[]): number[] {
  const contents = rows.map(({ body }): ReviewContent => JSON.parse(body))
  const saysMore = (now: ReviewContent, before: ReviewContent): boolean => {
    const gone = Object.keys(without(before.labels, Object.keys(now.labels)))
    const said = ({ labels, note, remarks }: ReviewContent): unknown => [
      without(labels, gone),
      note,
      without(remarks, gone),
    ]
    return !sameValue(said(now), said(before))
  }
  return rows.filter((_, at) => at === 0 || saysMore(contents[at]!, contents[at - 1]!)).map(({ version }) => version)
}
