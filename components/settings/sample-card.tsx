'use client'

import { useState, type ReactNode } from 'react'
import type { SampleView } from '@/lib/contracts/sample'
import { expectedSize } from '@/lib/domain/budget'
import { FEWEST_SAMPLED } from '@/lib/domain/sample'
import { levelText, marginText, sizeText } from '@/lib/present/sample'
import { count, duration, plural } from '@/lib/present/wording'
import { OperationDialog, OperationForm } from '../forms/operation'
import { NewRound } from '../stages/new-round'
import { Input, Select } from '../ui/fields'
import { Card, Notice } from '../ui/layout'

type Props = { name: string; view: SampleView; isAmending: boolean }

function coverage({ whole, pace }: SampleView, reviews: number): string {
  const size = expectedSize(whole, reviews)
  const budget = `${plural(reviews, 'review')}, about ${duration(reviews * pace.seconds)},`
  if (size.clusters === whole.clusters) return `${budget} would cover every question.`
  if (size.clusters >= FEWEST_SAMPLED)
    return `${budget} would cover about ${sizeText(size, whole)}. ${marginText(size.clusters)}`
  const least = Math.ceil((whole.reviews * FEWEST_SAMPLED) / whole.clusters)
  return `That is too few. A sample needs ${FEWEST_SAMPLED} clusters of questions, which takes about ${count(least)} reviews.`
}

function Budget({ name, view, isAmending }: Props): ReactNode {
  const { sample, pace, grown, isLookedAt } = view
  const [amount, setAmount] = useState('')
  const [unit, setUnit] = useState('reviews')
  const reviews = Math.floor(Number(amount) * (unit === 'hours' ? 3600 / pace.seconds : 1))
  const isGrowing = !!sample && reviews > sample.reviews
  return (
    <OperationForm
      route="setSample"
      input={{ name, reviews }}

      action={sample ? 'Change the sample' : 'Draw the sample'}
      onSuccess={() => setAmount('')}
      done={([last]) => (
        <p role="status" className="text-muted">
          {last!.changed ? 'Saved.' : 'That budget covers the same questions, so nothing changed.'}
        </p>
      )}
    >
      <div className="grid grid-cols-2 gap-4 sm:max-w-sm">
        <Input
          label="Budget"
          type="number"
          required
          min={0.1}
          step="any"
          value={amount}
          onChange={({ target }) => setAmount(target.value)}
        />
        <Select
          label="Counted in"
          options={[
            ['reviews', 'Reviews'],
            ['hours', 'Hours'],
          ]}
          value={unit}
          onChange={({ target }) => setUnit(target.value)}
        />
      </div>
      <p aria-live="polite" className={reviews > 0 ? undefined : 'text-muted'}>
        {reviews > 0
          ? coverage(view, reviews)
          : 'The budget is over all reviewers, and counts what they have done in the sample.'}
      </p>
      {isGrowing && isAmending && <NewRound name={name} of="new" />}
      {isGrowing && isLookedAt && (
        <Notice tone="warn">
          Results have been seen. If the sample grows now, ranks will need stronger evidence: they will be tested at{' '}
          {levelText(grown + 1)} in place of {levelText(grown)}. Grow it once, by enough.
        </Notice>
      )}
    </OperationForm>
  )
}

export function SampleCard(props: Props): ReactNode {
  const { whole, sample, finished, pace, grown } = props.view
  // A small study meets nothing of samples.
  if (!sample && (whole.clusters < 2 * FEWEST_SAMPLED || whole.reviews === 0)) return null
  const now = sample ?? whole
  const stop = finished.clusters >= FEWEST_SAMPLED && finished.clusters < now.clusters && (
    <OperationDialog
      route="setSample"
      input={{ name: props.name, stop: true }}
      label="Stop at the finished waves"
      title="Stop at the finished waves"
      action="Stop there"
    >
      <p>
        The sample becomes {sizeText(finished, whole)}, which have all their reviews. {marginText(finished.clusters)}{' '}
        Reviews of other questions are kept, and count again if the sample grows.
      </p>
      <Input label="Reason" name="reason" required hint="It is published, as an amendment." />
    </OperationDialog>
  )
  return (
    <Card id="sample" title="Sample" aside={stop}>
      <p className="mb-4">
        <b className="font-semibold">
          People review {sample ? sizeText(sample, whole) : `all ${plural(whole.questions, 'question')}`}:
        </b>{' '}
        {plural(now.reviews, 'review')}, about {duration(now.reviews * pace.seconds)}{' '}
        {pace.isMeasured ? 'at the pace so far' : 'by the length of the answers'}.{' '}
        {sample
          ? 'The draw is random, and cannot be made again. A larger budget keeps every review.'
          : 'With a smaller budget they review a random sample, the same questions for every system, and results are estimates. Import an AI judge’s labels before you look at people’s, and they can narrow the intervals.'}
        {grown > 0 && ` It has grown after results were seen, so ranks are tested at ${levelText(grown)}.`}
      </p>
      <Budget {...props} />
    </Card>
  )
}
