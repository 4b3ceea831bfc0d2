'use client'

import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { call, type ApiError } from '@/lib/client/api'
import { describeImport } from '@/lib/contracts/import-summary'
import type { ImportSummary } from '@/lib/contracts/imports'
import type { Mapping } from '@/lib/contracts/mapping'
import { LIMITS, mebibytes } from '@/lib/domain/limits'
import { STARTING_RUBRICS } from '@/lib/present/starting-rubrics'
import { NewRound } from '../stages/new-round'
import { Button } from '../ui/button'
import { Input } from '../ui/fields'
import { Card, ErrorNote, Notice } from '../ui/layout'
import { FileDrop } from './file-drop'
import { QuestionDifferences, QuestionPreview } from './question-preview'
import { RubricChoice } from './rubric-choice'
import { RunFields } from './run-fields'
import { SettledInput } from './settled-input'
import { TableMapping } from './table-mapping'

/** What the person has said to a refusal. */
interface Answers {
  replace_runs?: string
  amend?: string
  another_seed?: string
}

const REASONS: Record<string, { field: keyof Answers; label: string; hint: string }> = {
  needs_replacing: {
    field: 'replace_runs',
    label: 'Reason for replacing these runs',
    hint: 'It is published. You will see what is retired and what keeps its labels before anything is stored.',
  },
  needs_amendment: {
    field: 'amend',
    label: 'Reason for the amendment',
    hint: 'It is published with the date and the change.',
  },
}

const nameFrom = (text: string): string =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 64)
    .replace(/^-|-$/g, '')

function Refusal({ code, onAnswer }: { code: string; onAnswer: (answers: Answers) => void }): ReactNode {
  const reason = REASONS[code]
  if (!reason) return null
  return (
    <Card className="space-y-4">
      {code === 'needs_replacing' && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b pb-4">
          <Button onClick={() => onAnswer({ another_seed: 'true' })}>It is another seed</Button>
          <p className="text-muted">Both runs stay, and this one takes the next free seed.</p>
        </div>
      )}
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault()
          onAnswer({ [reason.field]: new FormData(event.currentTarget).get('reason') })
        }}
      >
        <Input key={code} label={reason.label} hint={reason.hint} name="reason" required />
        <Button type="submit" tone="primary">
          Check again
        </Button>
      </form>
    </Card>
  )
}

interface CheckingProps {
  files: File[]
  at: number
  study?: string
  /** For a new study, as JSON. */
  settings?: string
}

/** Checks the files first and says what they would do. Nothing is stored until the person agrees. */
function Checking({ files, at, study, settings }: CheckingProps): ReactNode {
  const router = useRouter()
  const [target, setTarget] = useState<{ name?: string; exists: boolean }>({ name: study, exists: !!study })
  const [mapping, setMapping] = useState<Mapping>({})
  const [prefer, setPrefer] = useState<'study' | 'files'>()
  const [answers, setAnswers] = useState<Answers>({})
  const [step, setStep] = useState('')

  const once = { retry: false, staleTime: Infinity, networkMode: 'always' } as const
  const reading = {
    ...(target.exists ? { study: target.name } : { settings }),
    mapping: JSON.stringify(mapping),
    prefer,
  }
  const inspection = useQuery({
    ...once,
    queryKey: ['inspect', at, reading],
    queryFn: () => call('inspect', { files, ...reading }),
    placeholderData: keepPreviousData,
  })
  const { tables = [], questions = [], differences, has_logs } = inspection.data ?? {}
  const name = target.name ?? inspection.data?.name ?? (nameFrom(files[0]!.name.replace(/\/.*|\.\w+$/g, '')) || 'study')
  const request = { ...reading, ...answers, study: name, only_new: String(!target.exists) }
  const check = useQuery<ImportSummary, ApiError>({
    ...once,
    enabled: !inspection.isPending,
    queryKey: ['import', at, request],
    queryFn: () => call('import', { files, ...request, dry_run: 'true' }, { onProgress: setStep }),
  })
  const commit = useMutation<ImportSummary, ApiError>({
    mutationFn: () => call('import', { files, ...request }, { onProgress: setStep }),
    networkMode: 'always',
    onSuccess: (summary) => router.push(`/studies/${summary.study}`),
  })

  const summary = check.data && describeImport(check.data)
  const isImporting = commit.isPending || commit.isSuccess
  return (
    <>
      {tables.map((table) => (
        <TableMapping
          key={table.name}
          table={table}
          choice={mapping[table.name] ?? {}}
          onChange={(choice) => setMapping({ ...mapping, [table.name]: choice })}
        />
      ))}
      {has_logs && (
        <Card title="The tool’s output">
          <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
            <RunFields
              choice={mapping['*'] ?? {}}
              onChange={(choice) => setMapping({ ...mapping, '*': choice })}
              hints={{ system: 'Left empty, it is what the files say.', seed: 'Repeats count up from it.' }}
            />
          </div>
        </Card>
      )}
      {questions.length > 0 && <QuestionPreview questions={questions} />}
      {!!differences?.first.length && (
        <QuestionDifferences differences={differences} prefer={prefer} onChange={setPrefer} />
      )}
      {!study &&
        !inspection.isPending &&
        (tables.length + questions.length > 0 || target.name || check.error?.code.includes('name')) && (
          <Card>
            <SettledInput
              key={name}
              label="Name for the study"
              hint={
                target.exists
                  ? 'The files will be added to this study.'
                  : 'It is in the study’s address: lower-case letters, digits and hyphens.'
              }
              className="max-w-md"
              defaultValue={name}
              onSettle={(typed) => {
                setTarget({ name: nameFrom(typed) || undefined, exists: false })
                setAnswers({})
              }}
            />
          </Card>
        )}
      {(check.isPending || commit.isPending) && (
        <div role="status" className="motion-safe:animate-pulse">
          <Notice>{step || 'Sending the files'}…</Notice>
        </div>
      )}
      <ErrorNote error={check.error} />
      {check.error?.code === 'name_taken' && (
        <div>
          <Button onClick={() => setTarget({ name, exists: true })}>Add the files to {name}</Button>
        </div>
      )}
      {check.error && <Refusal code={check.error.code} onAnswer={(more) => setAnswers({ ...answers, ...more })} />}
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
          {!check.data!.created && check.data!.added.answers > 0 && check.data!.reviews_wanted > 0 && (
            <NewRound name={check.data!.study} of="new" />
          )}
          <ErrorNote error={commit.error} />
          <div className="flex flex-wrap gap-2.5">
            {check.data?.changed && (
              <Button tone="primary" disabled={isImporting} onClick={() => commit.mutate()}>
                {isImporting ? 'Importing…' : 'Import'}
              </Button>
            )}
            {Object.keys(answers).length > 0 && !isImporting && <Button onClick={() => setAnswers({})}>Go back</Button>}
          </div>
        </Card>
      )}
    </>
  )
}

export function ImportForm({ study }: { study?: string }): ReactNode {
  const [{ files, at }, setChosen] = useState<{ files: File[]; at: number }>({ files: [], at: 0 })
  const [rubric, setRubric] = useState(STARTING_RUBRICS[0]!)
  const settings = rubric === STARTING_RUBRICS[0] ? undefined : JSON.stringify(rubric.settings)
  const isTooLarge = files.reduce((total, file) => total + file.size, 0) > LIMITS.uploadBytes
  const tooLarge = {
    message: `These files are larger than ${mebibytes(LIMITS.uploadBytes)}. Import them with the command line.`,
  }
  return (
    <>
      {!study && <RubricChoice chosen={rubric} onChange={setRubric} />}
      <FileDrop files={files} onChoose={(chosen) => setChosen({ files: chosen, at: Date.now() })} />
      {isTooLarge ? (
        <ErrorNote error={tooLarge} />
      ) : (
        files.length > 0 && <Checking key={at} {...{ files, at, study, settings }} />
      )}
    </>
  )
}
