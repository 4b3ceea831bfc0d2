import type { ReactNode } from 'react'
import type { ReleaseEntry } from '@/lib/contracts/pages'
import { count, plural } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { CopyField } from '../ui/copy'
import { Textarea } from '../ui/fields'
import { Card, Notice } from '../ui/layout'
import { Badge } from '../ui/marks'
import { TextTable } from '../ui/table'
import { Time } from '../ui/time'
import { DownloadDialog, PrivateContents } from './download-dialog'
import { VerifyButton } from './verify-button'

const linkTo = (release: string): ReactNode => (
  <a href={`#release-${release}`} className="link">
    {release}
  </a>
)

export function ReleaseCard({
  name,
  entry,
  all,
}: {
  name: string
  entry: ReleaseEntry
  all: ReleaseEntry[]
}): ReactNode {
  const { release, status, digest, withdrawn, supersedes, superseded_by, changes } = entry
  const statusOf = (other: string): ReleaseEntry['status'] => all.find((one) => one.release === other)?.status ?? null
  return (
    <Card id={`release-${release}`} className="space-y-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div>
          <div className="flex flex-wrap items-center gap-x-2.5">
            <h2 className="text-lg font-semibold">{release}</h2>
            <Badge tone={status === 'official' ? 'good' : status ? 'warn' : 'plain'}>
              {status === 'official' ? 'Official' : status ? 'Preview' : 'Status shown once you finish'}
            </Badge>
            {!entry.human_labels && <Badge>No human labels</Badge>}
            {superseded_by && <Badge>Superseded</Badge>}
            {withdrawn && <Badge tone="warn">Withdrawn</Badge>}
          </div>
          <p className="text-muted">
            Frozen <Time at={entry.frozen_at} />{' '}
            {entry.bytes !== null && ` · ${count(Math.ceil(entry.bytes / 1000))} kB`}
          </p>
        </div>
        <div className="flex items-center gap-2.5">
          {!withdrawn && (
            <OperationDialog
              route="withdrawRelease"
              input={{ name, release }}
              label="Withdraw"
              labelTone="link"
              title={`Withdraw ${release}?`}
              action="Withdraw"
              tone="danger"
            >
              <p>
                Its files stay as they are, and copies elsewhere still verify, so tell your readers too. This cannot be
                undone.
              </p>
              <Textarea label="Reason" name="reason" required hint="Later releases publish it on their pages." />
            </OperationDialog>
          )}
          <VerifyButton name={name} release={release} />
          <DownloadDialog name={name} entry={entry} />
        </div>
      </div>
      {withdrawn && (
        <Notice tone="warn">
          Withdrawn <Time at={withdrawn.at} />: {withdrawn.reason}
        </Notice>
      )}
      <PrivateContents entry={entry} />
      {supersedes ? (
        <p>
          {withdrawn ? 'Was frozen to supersede' : 'Supersedes'} {linkTo(supersedes)}
          {status === 'preview' && statusOf(supersedes) === 'official' && ', an official release, with a preview'}:{' '}
          {entry.reason}
        </p>
      ) : (
        entry.reason && <p>Note: {entry.reason}</p>
      )}
      {superseded_by && (
        <p>
          Superseded by {linkTo(superseded_by)}
          {status === 'official' && statusOf(superseded_by) === 'preview' && ', which is only a preview'}.
        </p>
      )}
      <CopyField label="Digest" text={digest} />
      <p className="text-[13px] text-muted">
        {withdrawn ? 'Copies still verify with' : 'Publish the digest with the files. Anyone can then run'}{' '}
        <code>
          secondread verify {name}-{release}
          {withdrawn && '-withdrawn'}.zip <span className="whitespace-nowrap">--digest …</span>
        </code>
      </p>
      {!supersedes && changes && status === 'official' && statusOf(changes.since) === 'official' && (
        <p>The next edition after {linkTo(changes.since)}, which still stands.</p>
      )}
      {changes &&
        (changes.rows.length ? (
          <details>
            <summary className="py-1 font-medium">
              {plural(changes.rows.length, 'change')} since {changes.since}
            </summary>
            <TextTable label={`Changes from ${changes.since} to ${release}`} head={changes.head} rows={changes.rows} />
          </details>
        ) : (
          <p className="text-muted">No figure moved since {changes.since}.</p>
        ))}
    </Card>
  )
}
