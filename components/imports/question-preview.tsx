import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { Differences, Inspection } from '@/lib/contracts/mapping'
import { listOf, optionName, plural } from '@/lib/present/wording'
import { Select } from '../ui/fields'
import { Card } from '../ui/layout'
import { DataTable } from '../ui/table'

export function QuestionPreview({ questions }: Pick<Inspection, 'questions'>): ReactNode {
  const hasFacts = questions.some(({ facts }) => facts.length > 0)
  return (
    <Card
      title={`The first questions${hasFacts ? ', with their facts' : ''}`}
      aside={hasFacts && 'A reviewer labels each fact'}
    >
      <ol className="grid gap-4 lg:grid-cols-3">
        {questions.map(({ id, question, facts, turns, images, passages }) => {
          const counts = { 'earlier turn': turns, image: images, passage: passages }
          const rest = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
          return (
            <li key={id} className="min-w-0 space-y-2 rounded-lg bg-sunken p-4 wrap-anywhere">
              <p dir="auto" className="line-clamp-6 font-semibold whitespace-pre-wrap">
                {question}
              </p>
              {rest.length > 0 && <p className="text-[13px] text-muted">With {listOf(rest)}.</p>}
              {hasFacts && facts.length === 0 && <p className="text-muted">No facts.</p>}
              <ol className="list-decimal space-y-1 pl-5">
                {facts.map((fact, at) => (
                  <li key={at} dir="auto">
                    {fact}
                  </li>
                ))}
              </ol>
            </li>
          )
        })}
      </ol>
    </Card>
  )
}

type Side = Differences['first'][number]['stands']

function Version({ lines, others, stands }: { lines: string[]; others: string[]; stands: boolean }): ReactNode {
  return (
    <td className="w-1/3 min-w-24 wrap-anywhere">
      {stands && <p className="text-[13px] font-semibold text-accent">Stands</p>}
      {lines.length === 0 && <p className="text-muted">Nothing</p>}
      {lines.map((line, at) => (
        <p key={at} dir="auto" className={clsx('line-clamp-4', others.includes(line) ? 'text-muted' : 'font-medium')}>
          {line}
        </p>
      ))}
    </td>
  )
}

export function QuestionDifferences({
  differences: { first, study, files },
  prefer,
  onChange,
}: {
  differences: Differences
  prefer?: Side
  onChange: (prefer?: Side) => void
}): ReactNode {
  return (
    <Card
      title="Where the files and the study differ"
      aside={`${plural(files, 'question')} to change, ${plural(study, 'question')} to keep`}
      className="space-y-3"
    >
      <Select
        label="Whose version stands"
        className="max-w-md"
        value={prefer ?? ''}
        options={[
          ['', 'As suggested below'],
          ['study', 'The study’s'],
          ['files', 'The files’, even over edits made here'],
        ]}
        onChange={({ target }) => onChange((target.value || undefined) as Side | undefined)}
      />
      <DataTable
        label="Differences between the files and the study"
        head={['Question', 'In the study', 'In the files']}
      >
        {first.map((one) => (
          <tr key={`${one.question} ${one.field}`}>
            <th scope="row">
              <span dir="auto" className="line-clamp-3 wrap-anywhere">
                {one.text || one.question}
              </span>
              <span className="block font-normal text-muted">{optionName(one.field)}</span>
            </th>
            <Version lines={one.study} others={one.files} stands={one.stands === 'study'} />
            <Version lines={one.files} others={one.study} stands={one.stands === 'files'} />
          </tr>
        ))}
      </DataTable>
    </Card>
  )
}
