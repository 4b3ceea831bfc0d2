import type { ReactNode } from 'react'
import { Fold } from '../ui/fold'
import { Card } from '../ui/layout'
import { ListTable, type ListRow } from '../ui/table'

const FILES: [file: string, holds: string, example: string][] = [
  ['study.json', 'The name, rubric and official rules', '{"format": 1, "name": "my-study"}'],
  [
    'questions.jsonl',
    'A question on each line',
    '{"id": "q1", "question": "…", "evidence": [{"id": "S1", "text": "…"}], "facts": [{"id": "f1", "text": "…"}]}',
  ],
  [
    'answers.jsonl',
    'An answer on each line',
    '{"system": "my-model", "seed": 17, "question": "q1", "text": "… [S1]."}',
  ],
  [
    'runs.jsonl',
    'Optional: how each run was made',
    '{"system": "my-model", "seed": 17, "model_revision": "…", "contamination": "…"}',
  ],
  [
    'reviews.jsonl',
    'Optional: labels you already have',
    '{"system": "my-model", "seed": 17, "question": "q1", "reviewer": "my-judge", "kind": "model", "labels": {"fact:f1": "conveyed"}}',
  ],
]

export function FolderGuide(): ReactNode {
  const rows = FILES.map(([file, holds, example]): ListRow => [
    file,
    <b key="file" className="font-semibold">
      {file}
    </b>,
    holds,
    <code key="example" className="text-[13px] text-muted">
      {example}
    </code>,
  ])
  return (
    <Card title="What can be imported">
      <p className="mb-3">
        A sheet with one row per answer or one column per system, as CSV, TSV, XLSX or JSON: <code>model</code>,{' '}
        <code>question</code>, <code>answer</code> and <code>facts</code> are enough. Labels made elsewhere. Output from
        Inspect AI, lm-evaluation-harness, promptfoo, an OpenAI batch (input and output) or TREC RAG. Or a study folder.
      </p>
      <Fold title="The files of a study folder">
        <ListTable label="Files of a study folder" head={['File', 'Holds', 'Example']} rows={rows} />
      </Fold>
    </Card>
  )
}
