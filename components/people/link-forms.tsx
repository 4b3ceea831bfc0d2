'use client'

import type { ReactNode } from 'react'
import { splitList } from '@/lib/client/lists'
import type { CrowdLink } from '@/lib/contracts/crowds'
import { count, listOf, plural } from '@/lib/present/wording'
import { LocalOnly } from '../forms/issued-links'
import { OperationButton, OperationDialog, OperationForm } from '../forms/operation'
import { CopyField } from '../ui/copy'
import { Input, Textarea } from '../ui/fields'
import { Card } from '../ui/layout'
import { Badge } from '../ui/marks'
import { TagsField } from './role-fields'

const TEXTS = ['consent', 'code', 'practice_code', 'no_work_code', 'done_url']

export function LinkForm({ name }: { name: string }): ReactNode {
  return (
    <OperationForm
      route="createLink"
      input={{ name }}
      action="Make the link"
      read={(form) => ({
        ...Object.fromEntries(TEXTS.map((field) => [field, String(form.get(field)).trim() || undefined])),
        seats: Number(form.get('seats')),
        share: Number(form.get('share')) || undefined,
        tags: splitList(form.get('tags')),
      })}
    >
      <div className="grid gap-4 md:grid-cols-3">
        <Input label="Seats" name="seats" type="number" min={1} required hint="How many people you will pay." />
        <Input
          label="Reviews from each"
          name="share"
          type="number"
          min={1}
          hint="Leave it empty to share what is waiting evenly."
        />
        <TagsField />
        <Input label="Completion code" name="code" hint="Each code that you leave empty is made up for you." />
        <Input label="Code for failing practice" name="practice_code" />
        <Input label="Code for finding no work" name="no_work_code" />
      </div>
      <Input
        label="Return address"
        name="done_url"
        type="url"
        hint="Optional. With Prolific’s completion URL, each person returns with their own code in it."
      />
      <Textarea label="Consent text" name="consent" hint="Optional. People must agree to it before they begin." />
    </OperationForm>
  )
}

export function LinkCard({ name, link }: { name: string; link: CrowdLink }): ReactNode {
  const { id, seats, free, share, tags, closed } = link
  const codes = [
    ['Completed', link.code],
    ['Failed practice', link.practice_code],
    ['Found no work', link.no_work_code],
  ]
  const actions = (
    <>
      <OperationDialog
        route="changeLink"
        input={{ name, id }}
        read={(form) => ({ seats: Number(form.get('seats')) })}
        label="Change seats"
        labelTone="link"
        title="Seats on this link"
        action="Save"
      >
        <Input label="Seats" name="seats" type="number" min={1} required defaultValue={seats} />
      </OperationDialog>
      <OperationButton tone="link" route="changeLink" input={{ name, id, closed: !closed }}>
        {closed ? 'Reopen' : 'Close'}
      </OperationButton>
    </>
  )
  return (
    <Card title="Link" aside={actions}>
      <div className="space-y-4">
        <p>
          {closed && <Badge>Closed</Badge>}{' '}
          <b className="font-semibold">
            {count(seats - free)} of {plural(seats, 'seat')} taken.
          </b>{' '}
          Up to {plural(share, 'review')} from each{tags.length > 0 && `, on questions tagged ${listOf(tags)}`}.
        </p>
        {!closed && (
          <div className="grid gap-4 lg:grid-cols-2">
            <CopyField label="Address" text={link.url} />
            <CopyField label="Address for Prolific" text={`${link.url}?PROLIFIC_PID={{%PROLIFIC_PID%}}`} />
          </div>
        )}
        <dl className="flex flex-wrap gap-x-8 gap-y-1">
          {codes.map(([who, code]) => (
            <div key={who} className="flex items-baseline gap-2">
              <dt className="text-muted">{who}</dt>
              <dd className="font-mono text-[13px]">{code}</dd>
            </div>
          ))}
        </dl>
        {!closed && link.local_only && <LocalOnly />}
      </div>
    </Card>
  )
}
