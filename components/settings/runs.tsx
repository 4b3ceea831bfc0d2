'use client'

import type { ReactNode } from 'react'
import type { SettingsView } from '@/lib/contracts/pages'
import { groupBy, unique } from '@/lib/domain/collections'
import { describeRun, type Run } from '@/lib/domain/study'
import { listOf } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { Checkbox, Textarea } from '../ui/fields'
import { Card } from '../ui/layout'
import { fromRows, toRows } from './field-values'
import { readRows, RowEditor } from './row-editor'

const EXAMPLES: Record<string, string> = {
  model_revision: 'The exact version that ran',
  contamination: 'Could it have seen the questions?',
}

function RunRow({ view: { settings, runs }, run }: { view: SettingsView; run: Run }): ReactNode {
  const { system, seed, ...details } = run
  const { same, disclose, require: required } = settings.official
  const lacking = unique([...disclose, ...same, ...Object.keys(required)]).filter(
    (field) => (details[field] ?? '') === '',
  )
  const rows = toRows(details).filter(({ field }) => !lacking.includes(field))
  return (
    <li className="flex items-start gap-4 py-1">
      <span className="w-16 shrink-0 tabular-nums">Seed {seed}</span>
      <span className="min-w-0 flex-1 text-[13px]/5 text-muted">
        {lacking.length > 0 && <b className="block font-semibold text-warn">Lacks {listOf(lacking)}.</b>}
        <span className="line-clamp-2">{rows.map(({ field, value }) => `${field}: ${value}`).join(' · ')}</span>
      </span>
      <OperationDialog
        route="saveRun"
        input={{ name: settings.name }}
        label="Edit"
        labelTone="link"
        title={describeRun(run)}
        action="Save"
        saved={run}
        read={(form) => ({
          run: { ...fromRows(readRows(form, 'detail'), details), system, seed },
          all_seeds: form.has('all_seeds'),
        })}
      >
        <RowEditor
          legend="Details"
          hint="“aliases” takes other names to hide, with commas. Write “settings / threads” for a field inside another."
          name="detail"
          add="Add a field"
          examples={EXAMPLES}
          initial={[...lacking.map((field) => ({ field, value: '' })), ...rows]}
        />
        {runs.some((other) => other.system === system && other !== run) && (
          <Checkbox name="all_seeds" label={`Make the same changes at every seed of ${system}`} />
        )}
      </OperationDialog>
    </li>
  )
}

export function Runs(view: SettingsView): ReactNode {
  if (view.runs.length === 0) return null
  return (
    <Card id="runs" title="Runs" aside="To replace a run’s answers, import them again">
      {Array.from(
        groupBy(view.runs, (run) => run.system),
        ([system, runs]) => (
          <div key={system} className="border-t py-3 last:pb-0">
            <div className="flex items-center justify-between gap-4">
              <h3 className="min-w-0 font-semibold">{system}</h3>
              <OperationDialog
                route="withdrawSystem"
                input={{ name: view.settings.name, system }}
                label="Withdraw"
                labelTone="link"
                title={`Withdraw ${system}?`}
                action="Withdraw"
                tone="danger"
              >
                <p>
                  Its answers stop counting and are no longer handed out. They and their labels are kept, and published
                  as retired.
                </p>
                <Textarea label="Reason" name="reason" required hint="It is published with each later release." />
              </OperationDialog>
            </div>
            <ul>
              {runs.map((run) => (
                <RunRow key={run.seed} view={view} run={run} />
              ))}
            </ul>
          </div>
        ),
      )}
    </Card>
  )
}
