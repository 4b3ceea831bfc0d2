import type { ReactNode } from 'react'
import type { Figure } from '@/lib/domain/metrics'
import { figureName } from '@/lib/present/metrics'
import { Select } from '../ui/fields'

interface Props {
  figures: Figure[]
  value: Figure
  onChange: (figure: Figure) => void
}

/** Where an edit has taken away what was ranked by, it asks again and does not pick another. */
export function RankBy({ figures, value, onChange }: Props): ReactNode {
  const options = figures.map((figure): [string, string] => [figure, figureName(figure)])
  const isOffered = figures.includes(value)
  return (
    <Select
      label="Rank by"
      name="rank_by"
      required
      value={isOffered ? value : ''}
      options={isOffered ? options : [['', 'Choose again'], ...options]}
      onChange={({ target }) => onChange(target.value as Figure)}
    />
  )
}
