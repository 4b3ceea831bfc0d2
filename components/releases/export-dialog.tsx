'use client'

import { useState, type ReactNode } from 'react'
import type { ExportChoices } from '@/lib/contracts/pages'
import { isPreference } from '@/lib/domain/figures'
import { LABEL_SETS } from '@/lib/present/label-sets'
import { groupName } from '@/lib/present/results-table'
import { OperationForm } from '../forms/operation'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Checkbox, Select } from '../ui/fields'
import { Notice } from '../ui/layout'
import { DownloadForm, FolderContents } from './download-dialog'

const WHAT = {
  folder: 'The study folder, as a zip',
  unlabelled: 'The study folder, without human labels',
  final: 'Final labels, with how each was decided',
  reviews: 'Every review',
  disputes: 'Disputes, with their reasons',
  preferences: 'Every side-by-side preference',
  results: 'The results table',
}

const anyOf = (values: string[], name: (value: string) => string = String): [string, string][] => [
  ['', 'All'],
  ...values.map((value): [string, string] => [value, name(value)]),
]

export function ExportDialog({
  name,
  choices: { unblinds, notes, systems, tags, groups },
}: {
  name: string
  choices: ExportChoices
}): ReactNode {
  const [what, setWhat] = useState<keyof typeof WHAT>()
  const [texts, setTexts] = useState(false)
  const [prompts, checks] = [groups.filter(isPreference), groups.filter((group) => !isPreference(group))]
  const isOffered = (kind: string): boolean =>
    kind === 'preferences'
      ? prompts.length > 0
      : !LABEL_SETS.some((set) => set === kind) || checks.length > 0 || prompts.length === 0
  const close = (): void => setWhat(undefined)

  const closing = { onSuccess: close, onCancel: close }
  return (
    <>
      <Button onClick={() => setWhat('folder')}>Export labels</Button>
      {what && (
        <Dialog title="Export" onClose={close}>
          <Select
            label="What"
            className="mb-4"
            value={what}
            options={Object.entries(WHAT).filter(([kind]) => isOffered(kind))}
            onChange={({ target }) => setWhat(target.value as keyof typeof WHAT)}
          />
          {what === 'folder' || what === 'unlabelled' ? (
            <DownloadForm
              key={what}
              name={name}
              unblinds={unblinds && what === 'folder'}
              route="export"
              input={{ human_labels: what === 'folder' }}
              onClose={close}
            >
              <FolderContents humanLabels={what === 'folder'} />
              {what === 'folder' && notes.length > 0 && <Notice>{notes.join(' ')}</Notice>}
            </DownloadForm>
          ) : what === 'results' ? (
            <OperationForm route="exportResults" input={{ name }} action="Download" {...closing}>
              <Select
                label="Format"
                name="format"
                options={[
                  ['md', 'Markdown'],
                  ['csv', 'CSV'],
                  ['xlsx', 'Excel'],
                ]}
                hint="It has the figures that Results shows you, and unblinds nobody."
              />
            </OperationForm>
          ) : (
            <DownloadForm
              name={name}
              unblinds={unblinds}
              route="exportLabels"
              input={{ set: what, texts }}
              onClose={close}
            >
              <div className="grid grid-cols-2 gap-4">
                <Select
                  label="Format"
                  name="format"
                  options={[
                    ['csv', 'CSV'],
                    ['xlsx', 'Excel'],
                    ['jsonl', 'JSON Lines'],
                  ]}
                />
                <Select label="System" name="system" options={anyOf(systems)} />
                <Select
                  label="Checks"
                  name="check"
                  options={
                    what === 'preferences'
                      ? anyOf(prompts, (id) => groupName(id.slice('preference:'.length)))
                      : anyOf(checks, groupName)
                  }
                />
                {tags.length > 0 && <Select label="Tag" name="tag" options={anyOf(tags)} />}
              </div>
              <Checkbox
                label="Add the texts"
                hint="The question and the answer, on every row. The file is far larger."
                checked={texts}
                onChange={({ target }) => setTexts(target.checked)}
              />
              <p>
                {what === 'preferences'
                  ? 'Each row is one preference on one pair, with its two systems.'
                  : 'Each row is one check of one answer, with its system.'}
              </p>
            </DownloadForm>
          )}
        </Dialog>
      )}
    </>
  )
}
