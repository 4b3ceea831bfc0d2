import type { ReactNode } from 'react'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'

const FILES = [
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
  const rows = FILES.map(([file, holds, example]) => [
    <b key="file" className="font-semibold">
      {file}
    </b>,
    <span key="holds" className="whitespace-nowrap">
      {holds}
    </span>,
    <code key="example" className="block min-w-80 text-[13px] text-muted">
      {example}
    </code>,
  ])
  return (
    <Card title="What can be imported">
      <p className="mb-4">
        A sheet with one row per answer or one column per system, as CSV, TSV, XLSX or JSON. Ratings made elsewhere,
        with a column for the rater and one for each scale. Output from Inspect AI, lm-evaluation-harness, promptfoo, an
        OpenAI batch (input and output) or TREC RAG. Or a study folder:
      </p>
      <TextTable label="Files of a study folder" head={['File', 'Holds', 'Example']} rows={rows} />
    </Card>
  )
}
