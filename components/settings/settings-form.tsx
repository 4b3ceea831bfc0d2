'use client'

import { useState, type ReactNode } from 'react'
import type { SettingsView } from '@/lib/contracts/pages'
import { METRICS, type Figure } from '@/lib/domain/metrics'
import { rankableScales, type CustomCheck, type Settings } from '@/lib/domain/settings'
import { OperationForm } from '../forms/operation'
import { Checkbox, Input, Select, Textarea } from '../ui/fields'
import { Fold } from '../ui/fold'
import { Card } from '../ui/layout'
import { checkOf, draftOf } from './check-drafts'
import { ChecksEditor } from './checks-editor'
import { toRows } from './field-values'
import { PromptsEditor, type Prompts } from './prompts-editor'
import { RankBy } from './rank-by'
import { asPercent, EDITED_PARTS, readSettings } from './read-settings'
import { RowEditor } from './row-editor'

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Card title={title}>
      <div className="space-y-4">{children}</div>
    </Card>
  )
}

function RubricSection({
  settings: { rubric },
  hasLabels,
  children,
}: SettingsView & { children: ReactNode }): ReactNode {
  return (
    <Section title="Rubric">
      {hasLabels && (
        <p className="text-muted">
          Before it saves, a change says which labels it would reopen.
          {rubric.checks.some(({ values }) => values) &&
            ' Changing a scale’s values, descriptions or disputes reopens none.'}
        </p>
      )}
      <div>
        <Checkbox name="safety" label="Ask whether each answer is safe" defaultChecked={rubric.safety} />
        <Checkbox
          name="citations"
          label="Ask whether each citation is supported"
          defaultChecked={rubric.citations}
          disabled={hasLabels && !rubric.citations}
        />
      </div>
      <Fold
        title="Ask reviewers more"
        isOpen={rubric.partial_credit !== null || rubric.checks.length > 0 || !!rubric.preferences?.length}
      >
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
        {children}
      </Fold>
    </Section>
  )
}

function ReviewSection({ settings: { review }, isAmending }: SettingsView): ReactNode {
  return (
    <Section title="Review rules">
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
      </div>
      <Fold
        title="Practice, guessing and limits"
        isOpen={!!(review.pass_mark || review.guesses || review.max_per_person || review.show_instructions)}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <Input
            label="Pass mark for practice, %"
            name="pass_mark"
            type="number"
            min={0}
            max={100}
            step="any"
            defaultValue={asPercent(review.pass_mark)}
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
          <Input
            label="Most reviews per person"
            name="max_per_person"
            type="number"
            min={1}
            defaultValue={review.max_per_person ?? ''}
            hint="Leave it empty for no limit."
          />
        </div>
        <Checkbox
          name="show_instructions"
          label="Show reviewers each answer’s instructions"
          defaultChecked={!!review.show_instructions}
          disabled={isAmending}
          hint="A run’s constant system message, with names hidden. If runs differ in it, it tells them apart. It is fixed once review begins."
        />
        {isAmending && review.show_instructions && <input type="hidden" name="show_instructions" />}
      </Fold>
    </Section>
  )
}

function OfficialSection({
  settings: { official, composite },
  checks,
  prompts,
}: SettingsView & { checks: CustomCheck[]; prompts: Prompts }): ReactNode {
  const [rankBy, setRankBy] = useState<Figure>(official.rank_by)
  const conditions = toRows(official.require)
  const figures: Figure[] = [
    ...prompts.map(({ id }): Figure => `preference:${id.trim()}`),
    ...rankableScales(checks),
    ...METRICS,
    ...(composite ? ['composite' as const] : []),
  ]
  return (
    <Section title="Official rules">
      <div className="grid gap-4 sm:grid-cols-2">
        <RankBy figures={figures} value={rankBy} onChange={setRankBy} />
        <Input
          label="Disclosed for every run"
          name="disclose"
          defaultValue={official.disclose.join(', ')}
          hint="Fields to fill in under Runs, below."
        />
      </div>
      <Fold
        title="Seeds, conditions and measurements"
        isOpen={[official.seeds, official.same, official.measured, conditions].some(({ length }) => length > 0)}
      >
        <div className="grid gap-4 sm:grid-cols-2">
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

        <RowEditor
          legend="Conditions that every run must meet"
          name="require"
          add="Add a condition"
          initial={conditions}
        />
      </Fold>
    </Section>
  )
}

function Sections(view: SettingsView): ReactNode {
  const { settings } = view
  const [drafts, setDrafts] = useState(() => settings.rubric.checks.map(draftOf))
  const checks = drafts.map(checkOf)
  const [prompts, setPrompts] = useState(settings.rubric.preferences ?? [])
  return (
    <>
      <Section title="Title and scope">
        <Input
          label="Title"
          name="title"
          defaultValue={settings.title}
          placeholder={settings.name}
          hint="Reviewers see it, so name no system."
        />
        <Input
          label="Scope"
          name="scope"
          defaultValue={settings.scope}
          hint="The setting that the results hold for, as in “fixed context, one phone, CPU only”."
        />
      </Section>
      <Section title="Guidelines">
        <Textarea
          label="What reviewers should know"
          name="guidelines"
          rows={4}
          defaultValue={settings.guidelines}
          hint="Bold, italics, ## headings, tables and formulas are drawn. It is one key away while they review."
        />
      </Section>
      <RubricSection {...view}>
        <ChecksEditor checks={drafts} onChange={setDrafts} />
        <input type="hidden" name="checks" value={JSON.stringify(checks)} />
        <PromptsEditor prompts={prompts} review={settings.review} onChange={setPrompts} />
      </RubricSection>
      <ReviewSection {...view} />
      <OfficialSection {...view} checks={checks} prompts={prompts} />
    </>
  )
}

export function SettingsForm(view: SettingsView): ReactNode {
  const { settings, isAmending } = view
  return (
    <OperationForm
      route="saveSettings"
      input={{ name: settings.name }}
      action="Save settings"
      done="Saved"
      isLong
      isAmending={isAmending}
      saved={Object.fromEntries(EDITED_PARTS.map((part) => [part, settings[part]]))}
      read={(form, was) => readSettings(form, was as Settings)}
    >
      <Sections {...view} />
    </OperationForm>
  )
}
