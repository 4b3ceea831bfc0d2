'use client'

import clsx from 'clsx'
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { fromEvent, type FileWithPath } from 'file-selector'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode, type SyntheticEvent } from 'react'
import { call, type ApiError } from '@/lib/client/api'
import { describeImport } from '@/lib/contracts/import-summary'
import type { ImportSummary } from '@/lib/contracts/imports'
import type { Mapping } from '@/lib/contracts/mapping'
import { LIMITS, mebibytes } from '@/lib/domain/limits'
import { DATA_FILE } from '@/lib/domain/table-fields'
import { listOf } from '@/lib/present/wording'
import { Button, buttonClass } from '../ui/button'
import { Input } from '../ui/fields'
import { Card, ErrorNote, Notice } from '../ui/layout'
import { TableMapping } from './table-mapping'

interface Answers {
  study?: string
  replace_runs?: string
  amend?: string
}

/** Refusals that one more answer from the person can lift. */
const QUESTIONS: Record<string, { field: keyof Answers; label: string; hint: string }> = {
  needs_replacing: {
    field: 'replace_runs',
    label: 'Reason for replacing these runs',
    hint: 'It is published. The old rows are kept, and an unchanged answer keeps its labels.',
  },
  needs_amendment: {
    field: 'amend',
    label: 'Reason for the amendment',
    hint: 'It is published with the date and the change.',
  },
  needs_name: { field: 'study', label: 'Name for the study', hint: 'Lower-case letters, digits and hyphens.' },
}

const isWanted = (path: string): boolean =>
  (DATA_FILE.test(path) || /\.zip$|(?:^|\/)media\//i.test(path)) && !/(?:^|\/)\.[^/]/.test(path)

async function filesIn(event: SyntheticEvent): Promise<File[]> {
  const found = (await fromEvent(event.nativeEvent)) as FileWithPath[]
  const named = found.map((file) => new File([file], file.relativePath.replace(/^\.?\//, '')))
  return named.some(({ name }) => isWanted(name)) ? named.filter(({ name }) => isWanted(name)) : named.slice(0, 1)
}

function Picker({
  label,
  onChange,
  ...props
}: {
  label: string
  onChange: (event: SyntheticEvent) => void
  webkitdirectory?: string
}): ReactNode {
  return (
    <label
      className={clsx(buttonClass(), 'cursor-pointer outline-offset-2 outline-accent has-focus-visible:outline-2')}
    >
      {label}
      <input
        type="file"
        multiple
        className="sr-only"
        onChange={onChange}
        onClick={({ currentTarget }) => (currentTarget.value = '')}
        {...props}
      />
    </label>
  )
}

/** Checks the files first and says what they would do. Nothing is stored until the person agrees. */
export function ImportForm({ study }: { study?: string }): ReactNode {
  const router = useRouter()
  const [chosen, setChosen] = useState<{ files: File[]; at: number }>()
  const [answers, setAnswers] = useState<Answers>({})
  const [mapping, setMapping] = useState<Mapping>({})
  const [step, setStep] = useState('')
  const [isOver, setOver] = useState(false)
  const request = { files: chosen?.files ?? [], study, mapping: JSON.stringify(mapping), ...answers }
  const isTooLarge = request.files.reduce((total, file) => total + file.size, 0) > LIMITS.uploadBytes

  const once = {
    enabled: request.files.length > 0 && !isTooLarge,
    retry: false,
    staleTime: Infinity,
    networkMode: 'always',
  } as const
  const inspection = useQuery({
    ...once,
    queryKey: ['inspect', chosen?.at, mapping],
    queryFn: () => call('inspect', request),
    placeholderData: keepPreviousData,
  })
  const check = useQuery<ImportSummary, ApiError>({
    ...once,
    queryKey: ['import', chosen?.at, answers, mapping],
    queryFn: () => call('import', { ...request, dry_run: 'true' }, { onProgress: setStep }),
  })
  const commit = useMutation<ImportSummary, ApiError>({
    mutationFn: () => call('import', request, { onProgress: setStep }),
    networkMode: 'always',
    onSuccess: (summary) => router.push(`/studies/${summary.study}`),
  })
  async function choose(event: SyntheticEvent): Promise<void> {
    event.preventDefault()
    setOver(false)
    setChosen({ files: await filesIn(event), at: Date.now() })
    setAnswers({})
    setMapping({})
    setStep('')
    commit.reset()
  }

  const question = check.error && QUESTIONS[check.error.code]
  const summary = check.data && describeImport(check.data)
  return (
    <>
      <div
        onDragOver={(event) => {
          event.preventDefault()
          setOver(true)
        }}
        onDragLeave={() => setOver(false)}
        onDrop={choose}
        className={clsx(
          'rounded-xl border-2 border-dashed px-6 text-center',
          chosen ? 'py-6' : 'py-14',
          isOver ? 'border-accent bg-accent-soft' : 'border-edge bg-surface',
        )}
      >
        <p className="text-base font-semibold">
          Drop a study folder, a spreadsheet or an evaluation tool’s output here
        </p>
        <p className="mt-1 text-muted">
          {chosen?.files.length
            ? listOf(
                chosen.files.map(({ name }) => name),
                8,
              )
            : `Up to ${mebibytes(LIMITS.uploadBytes)}. You will see what it holds before anything is stored.`}
        </p>
        <div className="mt-4 flex flex-wrap justify-center gap-2.5">
          <Picker label="Choose files" onChange={choose} />
          <Picker label="Choose a folder" onChange={choose} webkitdirectory="" />
        </div>
      </div>
      {inspection.data?.tables.map((table) => (
        <TableMapping
          key={table.name}
          table={table}
          choice={mapping[table.name] ?? {}}
          onChange={(choice) => setMapping({ ...mapping, [table.name]: choice })}
        />
      ))}
      {(check.isLoading || commit.isPending) && (
        <div role="status" className="motion-safe:animate-pulse">
          <Notice>{step || 'Sending the files'}…</Notice>
        </div>
      )}
      <ErrorNote
        error={
          isTooLarge
            ? {
                message: `These files are larger than ${mebibytes(LIMITS.uploadBytes)}. Import them with the command line.`,
              }
            : check.error?.code === 'needs_name' && !answers.study && !study
              ? undefined
              : check.error
        }
      />
      {question && (
        <Card>
          <form
            className="space-y-3"
            onSubmit={(event) => {
              event.preventDefault()
              setAnswers({ ...answers, [question.field]: new FormData(event.currentTarget).get('answer') })
            }}
          >
            <Input
              key={question.field}
              label={question.label}
              hint={question.field === 'study' ? `${check.error?.message} ${question.hint}` : question.hint}
              name="answer"
              required
              pattern={question.field === 'study' ? '[a-z0-9][a-z0-9\\-]*' : undefined}
            />
            <Button type="submit" tone="primary">
              Check again
            </Button>
          </form>
        </Card>
      )}
      {summary && (
        <Card title="What this import would do" className="space-y-3">
          <p role="status" className="text-base font-semibold">
            {summary.headline}
          </p>
          {summary.details.length > 0 && (
            <ul className="list-disc space-y-1 pl-5">
              {summary.details.map((detail) => (
                <li key={detail}>{detail}</li>
              ))}
            </ul>
          )}
          <ErrorNote error={commit.error} />
          {check.data?.changed && (
            <Button tone="primary" disabled={commit.isPending || commit.isSuccess} onClick={() => commit.mutate()}>
              {commit.isPending || commit.isSuccess ? 'Importing…' : 'Import'}
            </Button>
          )}
        </Card>
      )}
    </>
  )
}
