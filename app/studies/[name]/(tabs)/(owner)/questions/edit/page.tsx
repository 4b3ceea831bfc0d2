import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { OperationDialog } from '@/components/forms/operation'
import { QuestionEditor } from '@/components/questions/question-editor'
import { ReviewerPreview } from '@/components/questions/reviewer-preview'
import { ButtonLink } from '@/components/ui/button'
import { Input } from '@/components/ui/fields'
import { PageHeader } from '@/components/ui/layout'
import { withQuery } from '@/components/ui/table'
import { load } from '@/lib/server/http/page'
import { readQuestion } from '@/lib/server/views/questions'

export const metadata = { title: 'Edit a question' }

export default async function EditQuestionPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/questions/edit'>): Promise<ReactNode> {
  const { name } = await params
  const view = await load(readQuestion, name, (await readQuery(searchParams)).query.id)
  const actions = (
    <>
      <OperationDialog
        route="excludeQuestion"
        input={{ name, question: view.question.id }}
        label="Exclude"
        title="Exclude this question?"
        action="Exclude"
        tone="danger"
        destination={`/studies/${name}/questions`}
      >
        <p>
          It leaves the results for good, for every system alike. Its answers and labels stay in exports, as retired.
        </p>
        <Input
          label="Reason"
          name="reason"
          required
          hint="Releases publish it, and say whether you had seen results."
        />
      </OperationDialog>
      <ReviewerPreview previews={view.previews} />
      {view.next && <ButtonLink href={withQuery('', { id: view.next })}>Next question</ButtonLink>}
    </>
  )
  return (
    <div className="max-w-4xl space-y-4">
      <PageHeader title={`Question ${view.question.id}`} aside={actions}>
        Strict pass needs every required fact. Critical facts also count in critical coverage.
      </PageHeader>
      <QuestionEditor key={view.question.id} name={name} view={view} />
    </div>
  )
}
