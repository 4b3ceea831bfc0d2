import type { ReactNode } from 'react'
import type { ReleaseView } from '@/lib/contracts/studies'
import type { Gate } from '@/lib/domain/report-schema'
import { plural } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { Input, Select } from '../ui/fields'

export function FreezeDialog({
  name,
  gates,
  releases,
}: {
  name: string
  gates: Gate[]
  releases: ReleaseView[]
}): ReactNode {
  const failing = gates.filter((gate) => !gate.passed).length
  const official = failing === 0
  const label = official ? 'Freeze an official release' : 'Freeze a preview'
  const number = releases.filter(({ status }) => (status === 'official') === official).length + 1
  const current = releases.filter((release) => !release.superseded_by)
  return (
    <OperationDialog
      route="freeze"
      input={{ name, official, preview: !official }}
      label={label}
      labelTone="primary"
      title={label}
      action="Freeze"
      destination={`/studies/${name}/releases`}
    >
      <p>
        {official
          ? 'Every gate passes.'
          : `${plural(failing, 'gate fails', 'gates fail')}, so this will be a preview, with no ranks.`}{' '}
        A release never changes once it is frozen. Freezing unblinds nobody.
      </p>
      <Input
        key={label}
        label="Release name"
        name="release"
        required
        defaultValue={official ? `v${number}.0.0` : `preview-v0.${number}.0`}
      />
      {current.length > 0 && (
        <>
          <Select
            label="Supersedes"
            name="supersedes"
            options={[['', 'Nothing'], ...current.map(({ release }): [string, string] => [release, release])]}
            hint="The new release will have a table of what moved."
          />
          <Input label="Reason, if it supersedes one" name="reason" />
        </>
      )}
    </OperationDialog>
  )
}
