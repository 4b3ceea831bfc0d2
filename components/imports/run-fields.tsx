import type { ReactNode } from 'react'
import type { Mapping } from '@/lib/contracts/mapping'
import { SettledInput } from './settled-input'

type Choice = Mapping[string]

interface Props {
  choice: Choice
  onChange: (choice: Choice) => void
  /** What an empty field means. A field without one is not asked. */
  hints: { system?: string; seed?: string }
}

/** Names the run, for rows that do not name their own. */
export function RunFields({ choice, onChange, hints }: Props): ReactNode {
  return (
    <>
      {hints.system && (
        <SettledInput
          label="The system’s name"
          hint={hints.system}
          defaultValue={choice.system}
          onSettle={(system) => onChange({ ...choice, system: system || undefined })}
        />
      )}
      {hints.seed && (
        <SettledInput
          label="The seed"
          hint={hints.seed}
          type="number"
          defaultValue={choice.seed}
          onSettle={(seed) => onChange({ ...choice, seed: seed ? Math.trunc(Number(seed)) : undefined })}
        />
      )}
    </>
  )
}
