'use client'

import type { ReactNode } from 'react'
import type { SettingsView } from '@/lib/contracts/pages'
import { METRICS, type Figure } from '@/lib/domain/metrics'
import { figureName } from '@/lib/present/metrics'
import { OperationForm } from '../forms/operation'
import { Checkbox, Input, Select, Textarea } from '../ui/fields'
import { Card } from '../ui/layout'
import { fromPairs, splitList, toPairs } from './field-values'
import { readRows, RowEditor } from './row-editor'

export const reasonIn = (form: FormData): string | undefined => String(form.get('reason') ?? '').trim() || undefined

export function AmendmentReason(): ReactNode {
  return (
    <Input
      label="Reason for the amendment"
      name="reason"
      required
      hint="Review has begun, so the change is published with its date and this reason."
    />
  )
}

interface SectionProps {
  name: string
  title: string
  isAmending?: boolean
  saved: object
  read: (form: FormData) => Record<string, unknown>
  children: ReactNode
}

function Section({ name, title, isAmending, saved, read, children }: SectionProps): ReactNode {
  return (
    <Card title={title}>
      <OperationForm
        route="saveSettings"
        input={{ name }}
        tone="plain"
        action={`Save ${title.toLowerCase()}`}
        done="Saved"
        saved={saved}
        read={(form) => ({ settings: read(form), reason: reasonIn(form) })}
      >
        {children}
        {isAmending && <AmendmentReason />}
      </OperationForm>
    </Card>
  )
}

function RubricSection({ settings: { name, rubric }, isAmending, hasLabels }: SettingsView): ReactNode {
  const read = (form: FormData): Record<string, unknown> => {
    const credit = form.get('partial_credit')
    const checks = readRows(form, 'check', ['id', 'prompt', 'options']).map((row) => {
      // What the form does not show stays, and so does an option with a comma in it.
      const before = rubric.checks.find(({ id }) => id === row.id.trim())
      const options = before?.options.join(', ') === row.options ? before.options : splitList(row.options)
      return { ...before, ...row, options }
    })
    const shape = { safety: form.has('safety'), citations: form.has('citations'), checks }
    return { rubric: { ...shape, partial_credit: credit ? Number(credit) : null } }
  }
  return (
    <Section name={name} title="Rubric" saved={{ rubric }} isAmending={isAmending} read={read}>
      {hasLabels && <p className="text-muted">Before it saves, a change says which labels it would reopen.</p>}
      <div>
        <Checkbox name="safety" label="Ask whether each answer is safe" defaultChecked={rubric.safety} />
        <Checkbox
          name="citations"
          label="Ask whether each citation is supported"
          defaultChecked={rubric.citations}
          disabled={hasLabels && !rubric.citations}
        />
      </div>
      <Input
        label="Partial credit"
        name="partial_credit"
        type="number"
        min={0}
        max={1}
        step="any"
        defaultValue={rubric.partial_credit ?? ''}

        hint="From 0 to 1. It adds the option “partial” to facts and citations. Leave it empty for none."
      />
      <RowEditor
        legend="Custom checks"
        name="check"
        add="Add a check"
        columns={{ id: 'Short name', prompt: 'What to ask', options: 'Options, with commas' }}
        initial={rubric.checks.map(({ id, prompt, options }) => ({ id, prompt, options: options.join(', ') }))}
      />
    </Section>
  )
}

function OfficialSection({ settings: { name, official, composite, rubric }, isAmending }: SettingsView): ReactNode {
  const scales = rubric.checks.flatMap(({ id, values }): Figure[] =>
    values && !values.includes(null) ? [`custom:${id}`] : [],
  )
  const figures: Figure[] = [...METRICS, ...scales, ...(composite ? ['composite' as const] : [])]
  const read = (form: FormData): Record<string, unknown> => ({
    official: {
      rank_by: form.get('rank_by'),
      seeds: splitList(form.get('seeds')).map((seed) => (/^-?\d+$/.test(seed) ? Number(seed) : seed)),
      ...Object.fromEntries(['same', 'measured', 'disclose'].map((list) => [list, splitList(form.get(list))])),
      require: fromPairs(readRows(form, 'require', ['field', 'value']), official.require),
    },
  })
  return (
    <Section name={name} title="Official rules" saved={{ official }} isAmending={isAmending} read={read}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Select
          label="Rank by"
          name="rank_by"
          defaultValue={official.rank_by}
          options={figures.map((figure) => [figure, figureName(figure)])}
        />
        <Input
          label="Seeds"
          name="seeds"
          defaultValue={official.seeds.join(', ')}
          hint="Every system needs exactly these, as in 17, 29, 41."
        />
        <Input
          label="Equal in all runs"
          name="same"
          defaultValue={official.same.join(', ')}
          hint="Fields of a run, as in device, settings."
        />
        <Input
          label="Measured for every answer"
          name="measured"
          defaultValue={official.measured.join(', ')}
          hint="Fields of an answer, as in energy_j."
        />
      </div>
      <Input label="Disclosed for every run" name="disclose" defaultValue={official.disclose.join(', ')} />
      <RowEditor
        legend="Conditions that every run must meet"
        name="require"
        add="Add a condition"
        columns={{ field: 'Field', value: 'Value' }}
        initial={toPairs(official.require)}
      />
    </Section>
  )
}

export function SettingsForms(view: SettingsView): ReactNode {
  const { settings, isAmending } = view
  const { name, review } = settings
  return (
    <>
      <Section
        name={name}
        title="Title and scope"
        saved={{ title: settings.title, scope: settings.scope }}
        read={(form) => ({ title: form.get('title'), scope: form.get('scope') })}
      >
        <Input
          label="Title"
          name="title"
          defaultValue={settings.title}
          placeholder={name}
          hint="Reviewers see it, so name no system."
        />
        <Input
          label="Scope"
          name="scope"
          defaultValue={settings.scope}
          hint="The setting that the results hold for, as in “fixed context, one phone, CPU only”."
        />
      </Section>
      <Section
        name={name}
        title="Guidelines"
        saved={{ guidelines: settings.guidelines }}
        isAmending={isAmending}
        read={(form) => ({ guidelines: String(form.get('guidelines')).replaceAll('\r\n', '\n') })}
      >
        <Textarea
          label="What reviewers should know"
          name="guidelines"
          rows={9}
          defaultValue={settings.guidelines}
          hint="Bold, italics, ## headings, tables and formulas are drawn. It is one key away while they review."
        />
      </Section>
      <RubricSection {...view} />
      <Section
        name={name}
        title="Review rules"
        saved={{ review }}
        isAmending={isAmending}
        read={(form) => ({
          review: {
            reviewers: Number(form.get('reviewers')),
            resolve: form.get('resolve'),
            pass_mark: Number(form.get('pass_mark')) / 100,
            guesses: Number(form.get('guesses')),
            ...(!isAmending &&
              form.has('show_instructions') !== !!review.show_instructions && {
                show_instructions: !review.show_instructions,
              }),
          },
        })}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <Input
            label="Reviewers per answer"
            name="reviewers"
            type="number"
            min={1}
            max={25}
            required
            defaultValue={review.reviewers}
            hint="An official result needs at least two."
          />
          <Select
            label="When they disagree"
            name="resolve"
            defaultValue={review.resolve}
            options={[
              ['adjudication', 'It is always a dispute'],
              ['majority', 'A majority settles it'],
            ]}
          />
          <Input
            label="Pass mark for practice, %"
            name="pass_mark"
            type="number"
            min={0}
            max={100}
            step="any"
            defaultValue={Number((review.pass_mark * 100).toPrecision(12))}
            hint="The share of labels that a new reviewer must get right."
          />
          <Input
            label="Guesses to measure blinding"
            name="guesses"
            type="number"
            min={0}
            max={100}
            defaultValue={review.guesses}
            hint="For each reviewer, once they finish. Above 0, it shows them the list of systems."
          />
        </div>
        <Checkbox
          name="show_instructions"
          label="Show reviewers each answer’s instructions"
          defaultChecked={!!review.show_instructions}
          disabled={isAmending}
          hint="A run’s constant system message, with names hidden. If runs differ in it, it tells them apart. It is fixed once review begins."
        />
      </Section>
      <OfficialSection {...view} />
    </>
  )
}
