'use client'

import type { ReactNode } from 'react'
import { useOperation } from '@/lib/client/use-operation'
import { IssuedLinks } from '../forms/issued-links'
import { OperationForm } from '../forms/operation'
import { Button } from '../ui/button'
import { CopyField } from '../ui/copy'
import { Dialog } from '../ui/dialog'
import { Checkbox, Input, Select } from '../ui/fields'
import { ErrorNote } from '../ui/layout'

export function TokenForm({ studies }: { studies: { name: string; title: string }[] }): ReactNode {
  return (
    <OperationForm
      route="createToken"
      input={{}}
      action="Make a token"
      read={(form) => ({
        label: String(form.get('label')),
        study: String(form.get('study')) || undefined,
        read_only: form.has('read_only'),
      })}
      tone="plain"
      done={(replies) =>
        replies.map(({ token }, at) => (
          <CopyField
            key={token}
            label={`${at ? 'The token before it' : 'Your token'}. It is not shown again.`}
            text={token}
          />
        ))
      }
    >
      <Input
        label="What is it for?"
        name="label"
        required
        maxLength={100}
        hint="A token acts as you. A release says which reviews came by token."
      />
      <Select
        label="It opens"
        name="study"
        options={[['', 'All my studies'], ...studies.map(({ name, title }): [string, string] => [name, title])]}
      />
      <Checkbox label="It can only read" name="read_only" />
    </OperationForm>
  )
}

export function CreatorInvitation(): ReactNode {
  return (
    <OperationForm
      route="inviteCreator"
      input={{}}
      action="Make an invitation link"
      tone="plain"
      done={(links) => <IssuedLinks links={links} />}
    >
      <Input
        label="Email"
        name="email"
        type="email"
        required
        className="max-w-md"
        hint="They will be able to create studies. Reviewers are invited from a study’s People page."
      />
    </OperationForm>
  )
}

export function ResetLinkButton({ id, name }: { id: string; name: string }): ReactNode {
  const { mutate, data, error, reset } = useOperation('resetLink')
  return (
    <>
      <Button tone="link" onClick={() => mutate({ id })}>
        Reset password
      </Button>
      {(data ?? error) && (
        <Dialog title={`Reset the password of ${name}`} onClose={reset}>
          <p className="mb-4">
            Using the link signs them out everywhere and revokes their tokens. Releases of their studies will mention
            the reset.
          </p>
          {data ? <IssuedLinks links={[data]} /> : <ErrorNote error={error} />}
        </Dialog>
      )}
    </>
  )
}
