import type { ReactNode } from 'react'
import type { ReleaseEntry } from '@/lib/contracts/pages'
import { unblindingWarning, type Exposure } from '@/lib/present/unblinding'
import { OperationDialog } from '../forms/operation'
import type { Tone } from '../ui/button'
import { Notice } from '../ui/layout'

/** Consent is sent only where the dialog warned. If labels have come in since it was drawn, the server asks again. */
export const consentTo = ({ answers, forfeited }: Exposure): { unblind: boolean; action: string; tone: Tone } => ({
  unblind: answers > 0,
  action: answers > 0 ? 'Unblind me and download' : 'Download',
  tone: forfeited ? 'danger' : 'primary',
})

export function UnblindingNotice({ exposure }: { exposure: Exposure }): ReactNode {
  return (
    exposure.answers > 0 && <Notice tone={exposure.forfeited ? 'warn' : 'plain'}>{unblindingWarning(exposure)}</Notice>
  )
}

export function FolderContents({ isRelease }: { isRelease?: boolean }): ReactNode {
  return (
    <>
      <p>The zip holds:</p>
      <ul className="list-disc space-y-1 pl-5">
        <li>every question, its evidence, and every answer’s raw text, with the system that wrote it;</li>
        <li>
          every label, note and reason, and the study’s history with dates. People appear by pseudonym, but what they
          typed is not edited. Extra fields of their imported reviews are left out;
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
  const { release, exposure, withdrawn } = entry
  const { unblind, ...button } = consentTo(exposure)
  return (
    <OperationDialog
      route="downloadRelease"
      input={{ name, release, unblind }}
      label="Download"
      title={`Download ${release}`}
      {...button}
    >
      {withdrawn && (
        <Notice tone="warn">
          {release} is withdrawn: “{withdrawn.reason}” Its files were frozen earlier and do not say so; only the zip’s
          name does.
        </Notice>
      )}
      <FolderContents isRelease />
      <PrivateContents entry={entry} />
      <UnblindingNotice exposure={exposure} />
    </OperationDialog>
  )
}
