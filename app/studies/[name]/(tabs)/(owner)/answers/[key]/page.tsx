import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { AnswerDetail } from '@/components/answers/answer-detail'
import { OperationDialog } from '@/components/forms/operation'
import { PageHeader } from '@/components/ui/layout'
import { load } from '@/lib/server/http/page'
import { readAnswer } from '@/lib/server/views/read-answer'

export const metadata = { title: 'Answer' }

export default async function AnswerPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/answers/[key]'>): Promise<ReactNode> {
  const { name, key } = await params
  const view = await load(readAnswer, name, key, (await readQuery(searchParams)).query.system)
  const practice = view.reading.answer && (
    <OperationDialog
      route="addPractice"
      input={{ name, answer: key }}
      label="Use for practice"
      title="Add this answer to the practice round?"
      action="Add it"
      destination={`/studies/${name}/people/practice`}
    >
      <p>
        Nobody who practises on it can review or resolve it. If it still needs reviews and everyone is new, write
        another answer for practice instead.
      </p>
    </OperationDialog>
  )
  return (
    <>
      <PageHeader title="An answer" aside={practice} />
      <AnswerDetail name={name} view={view} />
    </>
  )
}
