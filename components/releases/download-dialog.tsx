'use client'

import { useState, type ReactNode } from 'react'
import type { ReleaseEntry } from '@/lib/contracts/pages'
import type { Sent } from '@/lib/contracts/routes'
import { OperationForm } from '../forms/operation'
import { Asking } from '../stages/move-dialog'
import { Button, type Tone } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Notice } from '../ui/layout'

type Download = 'export' | 'exportLabels' | 'downloadRelease'

/** Consent is sent only where the form warned. If labels have come in since it was drawn, the server asks again. */
export function DownloadForm<R extends Download>({
  name,
  unblinds,
  route,
  input,
  onClose,
  children,
}: {
  name: string
  unblinds: boolean
  route: R
  input: Partial<Sent<R>>
  onClose: () => void
  children: ReactNode
}): ReactNode {
  const form = (warning?: ReactNode, tone?: Tone): ReactNode => (
    <OperationForm
      route={route}
      input={{ ...input, name, unblind: unblinds }}
      action={unblinds ? 'Unblind me and download' : 'Download'}
      tone={tone}
      onSuccess={onClose}
      onCancel={onClose}
    >
      {children}
      {unblinds && <p className="font-semibold">It holds human labels, so downloading it unblinds you.</p>}
      {warning}
    </OperationForm>
  )
  return unblinds ? (
    <Asking name={name} move="unblind">
      {form}
    </Asking>
  ) : (
    form()
  )
}

export function FolderContents({ isRelease, humanLabels }: { isRelease?: boolean; humanLabels: boolean }): ReactNode {
  return (
    <>
      <p>The zip holds:</p>
      <ul className="list-disc space-y-1 pl-5">
        <li>every question, its evidence, and every answer’s raw text, with the system that wrote it;</li>
        <li>
          {humanLabels
            ? 'every label, note and reason, and the study’s history with dates. People appear by pseudonym, but what they typed is not edited. Extra fields of their imported reviews are left out;'
            : 'judges’ labels, and no person’s. You could still read who wrote what, and a release will say so if you give labels;'}
        </li>
        <li>
          each run’s details, with any other field that your files had
          {isRelease &&
            ', and the imported files themselves, whole, but for those that name reviewers or had a column or sheet left out'}
          .
        </li>
      </ul>
      <p>Publishing it puts the questions where future models may be trained on them.</p>
    </>
  )
}

export function PrivateContents({ entry }: { entry: ReleaseEntry }): ReactNode {
  return (
    entry.private.length > 0 && (
      <Notice tone="warn">
        <p>Look before you share {entry.release}. It was frozen by version 0.1.0, and holds what is now left out:</p>
        <ul className="my-1 list-disc pl-5">
          {entry.private.map((held) => (
            <li key={held}>{held}</li>
          ))}
        </ul>
        <p>A release frozen now will have none of this.</p>
      </Notice>
    )
  )
}

/** Says what a release exposes before the download starts. */
export function DownloadDialog({ name, entry }: { name: string; entry: ReleaseEntry }): ReactNode {
  const { release, unblinds, withdrawn } = entry
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button onClick={() => setOpen(true)}>Download</Button>
      {isOpen && (
        <Dialog title={`Download ${release}`} onClose={close}>
          <DownloadForm name={name} unblinds={unblinds} route="downloadRelease" input={{ release }} onClose={close}>
            {withdrawn && (
              <Notice tone="warn">
                {release} is withdrawn: “{withdrawn.reason}” Its files were frozen earlier and do not say so; only the
                zip’s name does.
              </Notice>
            )}
            <FolderContents isRelease humanLabels={entry.human_labels} />
            <PrivateContents entry={entry} />
          </DownloadForm>
        </Dialog>
      )}
    </>
  )
}
