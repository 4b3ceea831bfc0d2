'use client'

import { useState, type ReactNode } from 'react'
import type { QuestionView } from '@/lib/contracts/pages'
import { imagesOf, turnsOf } from '@/lib/domain/conversation'
import type { Fact, Passage } from '@/lib/domain/study'
import { Conversation } from '../answer/conversation'
import { Images } from '../answer/images'
import { SourceChip } from '../answer/source-chip'
import { OperationForm } from '../forms/operation'
import { Button } from '../ui/button'
import { Checkbox, Input, Textarea } from '../ui/fields'
import { Card, Notice } from '../ui/layout'

/** An id that was used before is not used again, since labels and markers may still name it. */
const nextId = (prefix: string, lists: { id: string }[][]): string =>
  prefix + (Math.max(0, ...lists.flat().map(({ id }) => Number(/\d{1,6}$/.exec(id)?.[0] ?? 0))) + 1)
const changed = <T extends { id: string }>(list: T[], id: string, fields: Partial<T>): T[] =>
  list.map((item) => (item.id === id ? { ...item, ...fields } : item))

function Fields({ view }: { view: QuestionView }): ReactNode {
  const { question: saved, isLabelled } = view
  const [text, setText] = useState(saved.question)
  const [facts, setFacts] = useState<Fact[]>(saved.facts)
  const [evidence, setEvidence] = useState<Passage[]>(saved.evidence)
  const addFact = (): void =>
    setFacts([
      ...facts,
      { id: nextId('f', [facts, saved.facts]), text: '', weight: 1, critical: false, required: true },
    ])
  const addPassage = (): void => setEvidence([...evidence, { id: nextId('S', [evidence, saved.evidence]), text: '' }])

  return (
    <>
      <input type="hidden" name="question" value={JSON.stringify({ ...saved, question: text, facts, evidence })} />
      {isLabelled && (
        <Notice>
          Answers to this question have labels or have been handed out, so its wording and evidence are fixed. Changing
          a fact reopens that check alone.
        </Notice>
      )}
      <Card>
        <Conversation reading={{ turns: turnsOf(saved) }} />
        <Textarea
          label="Question"
          value={text}
          required={imagesOf(saved).length === 0}
          disabled={isLabelled}
          onChange={({ target }) => setText(target.value)}
        />
        <Images paths={imagesOf(saved)} />
      </Card>
      <Card title="Facts" aside="What a good answer conveys, one thing in each" className="space-y-3">
        {facts.map((fact, at) => (
          <fieldset
            key={fact.id}
            aria-label={`Fact ${at + 1}`}
            className="flex min-w-0 flex-wrap items-end gap-x-4 gap-y-1 border-t pt-3"
          >
            <Input
              label={`Fact ${at + 1}`}
              className="flex-1 basis-80"
              dir="auto"
              required
              autoFocus={!fact.text}
              value={fact.text}
              onChange={({ target }) => setFacts(changed(facts, fact.id, { text: target.value }))}
            />
            <Input
              label="Weight"
              className="w-20"
              type="number"
              min={0.001}
              step="any"
              required
              defaultValue={fact.weight}
              onChange={({ target }) => setFacts(changed(facts, fact.id, { weight: target.valueAsNumber }))}
            />
            <div className="flex items-center gap-4 pb-1">
              <Checkbox
                label="Critical"
                checked={fact.critical}
                onChange={({ target }) => setFacts(changed(facts, fact.id, { critical: target.checked }))}
              />
              <Checkbox
                label="Required"
                checked={fact.required}
                onChange={({ target }) => setFacts(changed(facts, fact.id, { required: target.checked }))}
              />
              <Button tone="link" onClick={() => setFacts(facts.filter(({ id }) => id !== fact.id))}>
                Remove
              </Button>
            </div>
          </fieldset>
        ))}
        <Button onClick={addFact}>Add a fact</Button>
      </Card>
      <Card title="Evidence" aside="What the systems were given, under the ids that they cite" className="space-y-3">
        {evidence.map((passage) => (
          <fieldset
            key={passage.id}
            disabled={isLabelled}
            aria-label={`Passage ${passage.id}`}
            className="min-w-0 space-y-2 border-t pt-3"
          >
            <div className="flex items-center gap-3">
              <SourceChip id={passage.id} />
              <input
                aria-label={`Title of ${passage.id}`}
                placeholder="Title, if it has one"
                className="control flex-1"
                value={passage.title ?? ''}
                onChange={({ target }) =>
                  setEvidence(changed(evidence, passage.id, { title: target.value || undefined }))
                }
              />
              {!isLabelled && (
                <Button tone="link" onClick={() => setEvidence(evidence.filter(({ id }) => id !== passage.id))}>
                  Remove
                </Button>
              )}
            </div>
            <textarea
              aria-label={`Text of ${passage.id}`}
              dir="auto"
              required
              className="control block field-sizing-content max-h-[60vh] min-h-16"
              value={passage.text}
              onChange={({ target }) => setEvidence(changed(evidence, passage.id, { text: target.value }))}
            />
          </fieldset>
        ))}
        {!isLabelled && <Button onClick={addPassage}>Add a passage</Button>}
        {isLabelled && evidence.length === 0 && <p className="text-muted">There is none.</p>}
      </Card>
    </>
  )
}

export function QuestionEditor({ name, view }: { name: string; view: QuestionView }): ReactNode {
  return (
    <OperationForm
      route="saveQuestion"
      input={{ name }}
      action="Save"
      done="Saved"
      isLong
      isAmending={view.isAmending}
      saved={view.question}
      read={(form) => ({ question: JSON.parse(String(form.get('question'))) })}
    >
      <Fields view={view} />
    </OperationForm>
  )
}
