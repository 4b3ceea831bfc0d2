'use client'

import { useState, type ReactNode } from 'react'
import type { ReleaseView } from '@/lib/contracts/studies'
import type { Gate } from '@/lib/domain/report-schema'
import { failingGates, isHidden } from '@/lib/domain/stages'
import { plural } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { MoveDialog } from '../stages/move-dialog'
import { Checkbox, Input, Select, Textarea } from '../ui/fields'
import { Notice } from '../ui/layout'

function Lineage({ current, official }: { current: ReleaseView[]; official: boolean }): ReactNode {
  const [chosen, choose] = useState('')
  const superseded = current.find(({ release }) => release === chosen)
  return (
    <>
      {current.length > 0 && (
        <Select
          label="Supersedes"
          name="supersedes"
          value={chosen}
          onChange={({ target }) => choose(target.value)}
          options={[
            ['', 'Nothing: it is the next edition'],
            ...current.map(({ release, status, withdrawn }): [string, string] => [
              release,
              `${release} (${withdrawn ? 'withdrawn' : (status ?? 'status hidden')})`,
            ]),
          ]}
          hint="Choose one only to correct it, so that readers stop using it."
        />
      )}
      {!official && superseded?.status === 'official' && !superseded.withdrawn && (
        <Notice tone="warn">
          {chosen} is official, and this is only a preview. It would replace that ranking with none, and its pages will
          say so.
        </Notice>
      )}
      <Textarea
        label={superseded ? 'Reason' : 'Note (optional)'}
        name="reason"
        required={!!superseded}
        hint="It is published on the release’s pages."
      />
    </>
  )
}

export function FreezeDialog({
  name,
  gates,
  releases,
  notes,
}: {
  name: string
  gates: Gate[]
  releases: ReleaseView[]
  notes: string[]
}): ReactNode {
  const failing = failingGates(gates).length
  const [isBare, setBare] = useState(false)

  const official = failing === 0
  if (official && gates.some(isHidden))
    return <MoveDialog name={name} move="finish" label="Finish reviewing, to freeze" />
  const label = official ? 'Freeze an official release' : 'Freeze a preview'
  const number = releases.filter(({ status }) => (status === 'official') === official).length + 1
  const current = releases.filter((release) => !release.superseded_by)
  return (
    <OperationDialog
      route="freeze"
      input={{ name, official, preview: !official, human_labels: official || !isBare }}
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
        A release never changes once it is frozen.{' '}
        {official ? 'Freezing it makes any reviews of yours final.' : 'Freezing a preview unblinds nobody.'}
      </p>
      {notes.length > 0 && <Notice>{notes.join(' ')}</Notice>}
      <Input
        key={label}
        label="Release name"
        name="release"
        required
        defaultValue={official ? `v${number}.0.0` : `preview-v0.${number}.0`}
      />
      {!official && (
        <Checkbox
          label="Leave the human labels out"
          hint="It then rests on judges’ labels alone, and downloading it unblinds nobody."
          checked={isBare}
          onChange={({ target }) => setBare(target.checked)}
        />
      )}
      <Lineage current={current.filter((one) => official || !isBare || !one.human_labels)} official={official} />
    </OperationDialog>
  )
}
