import clsx from 'clsx'
import { useState, type ReactNode } from 'react'
import { METRICS, type Figure } from '@/lib/domain/metrics'
import { rankableScales, settingsSchema } from '@/lib/domain/settings'
import { figureName } from '@/lib/present/metrics'
import { STARTING_RUBRICS, type StartingRubric } from '@/lib/present/starting-rubrics'
import { validate } from '@/lib/present/validation'
import { listOf, optionName } from '@/lib/present/wording'
import { mayLeave } from '../forms/use-edits'
import { checkOf, draftOf } from '../settings/check-drafts'
import { ChecksEditor } from '../settings/checks-editor'
import { RankBy } from '../settings/rank-by'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Fold } from '../ui/fold'
import { Card, ErrorNote } from '../ui/layout'

interface Props {
  chosen: StartingRubric
  onChange: (chosen: StartingRubric) => void
}

function ScalesDialog({ chosen, onChange, onClose }: Props & { onClose: () => void }): ReactNode {
  const { rubric, official } = chosen.settings
  const [first] = useState(() => rubric!.checks!.map(draftOf))
  const [drafts, setDrafts] = useState(first)
  const [rankBy, setRankBy] = useState<Figure>(official?.rank_by ?? 'strict_pass')
  const [errors, setErrors] = useState<string[]>([])
  const checks = drafts.map(checkOf)
  const scales = rankableScales(checks)
  function keep(): void {
    const settings = { ...chosen.settings, rubric: { ...rubric, checks }, official: { ...official, rank_by: rankBy } }
    const faults: string[] = []
    validate(settingsSchema, { format: 2, name: 'new', ...settings }, (fault) => faults.push(fault))
    if (faults.length > 0) return setErrors(faults)
    onChange({ ...chosen, settings })
    onClose()
  }
  return (
    <Dialog title="Scales" onClose={() => mayLeave() && onClose()}>
      <form
        data-unsaved={drafts !== first || undefined}
        className="space-y-4"
        onSubmit={(event) => (event.preventDefault(), keep())}
      >
        <RankBy figures={scales.length > 0 ? scales : [...METRICS]} value={rankBy} onChange={setRankBy} />
        <ChecksEditor checks={drafts} onChange={setDrafts} />
        <div className="sticky -bottom-6 -mb-6 space-y-3 border-t bg-surface py-3">
          <ErrorNote error={errors[0] ? { message: 'The scales are not valid.', errors } : null} />
          <div className="flex justify-end gap-2.5">
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" tone="primary">
              Use these scales
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  )
}

/** The rubric that a new study starts with. Its scales can be changed here, since a sheet of ratings has to find them. */
export function RubricChoice({ chosen, onChange }: Props): ReactNode {
  const [isEditing, setEditing] = useState(false)
  const { rubric, official } = chosen.settings
  return (
    <Card>
      <Fold
        title={
          chosen === STARTING_RUBRICS[0]
            ? 'Reviewers check facts, safety and citations, unless you choose otherwise'
            : `What reviewers do: ${chosen.title}`
        }
      >
        <div role="radiogroup" aria-label="Starting rubric" className="grid auto-cols-fr gap-3 md:grid-flow-col">
          {STARTING_RUBRICS.map((one) => (
            <label
              key={one.title}
              className={clsx(
                'flex cursor-pointer items-start gap-2.5 rounded-lg border p-3',
                one.title === chosen.title && 'border-accent bg-accent-soft',
              )}
            >
              <input
                type="radio"
                name="rubric"
                className="mt-0.5 size-4 shrink-0 accent-accent"
                checked={one.title === chosen.title}
                onChange={() => onChange(one)}
              />
              <span>
                <span className="font-medium">{one.title}</span>{' '}
                <span className="block text-[13px] text-muted">{one.about}</span>
              </span>
            </label>
          ))}
        </div>
        {rubric?.checks && (
          <div className="flex flex-wrap items-center gap-x-4">
            <p>
              {listOf(rubric.checks.map(({ id }) => optionName(id))) || 'No scales'}. Ranked by{' '}
              <b className="font-semibold">{figureName(official?.rank_by ?? 'strict_pass')}</b>.
            </p>
            <Button tone="link" onClick={() => setEditing(true)}>
              Change the scales or the ranking
            </Button>
          </div>
        )}
      </Fold>
      {isEditing && <ScalesDialog {...{ chosen, onChange }} onClose={() => setEditing(false)} />}
    </Card>
  )
}
