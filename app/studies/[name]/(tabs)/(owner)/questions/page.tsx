import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ButtonLink, PageLink } from '@/components/ui/button'
import { Card, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { Pager, TextTable, withQuery } from '@/components/ui/table'
import { count, plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listQuestions } from '@/lib/server/views/questions'

export const metadata = { title: 'Questions' }

export default async function QuestionsPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/questions'>): Promise<ReactNode> {
  const { name } = await params
  const { page } = await readQuery(searchParams)
  const { rows, total, withoutFacts, more } = await load(listQuestions, name, page)
  const cells = rows.map(({ id, question, facts, passages }) => [
    <PageLink
      key="edit"
      dir="auto"
      href={withQuery(`/studies/${name}/questions/edit`, { id })}
      className="line-clamp-2 min-h-6 min-w-56 font-semibold hover:underline"
    >
      {question}
    </PageLink>,
    <span key="id" className="text-muted">
      {id}
    </span>,
    facts ? (
      count(facts)
    ) : (
      <Badge key="facts" tone="warn">
        None
      </Badge>
    ),
    count(passages),
  ])
  return (
    <>
      <PageHeader
        title="Questions"
        aside={<ButtonLink href={`/studies/${name}/import`}>Add facts from a file</ButtonLink>}
      >
        Open one to write its facts and evidence, and to see it as a reviewer will.
      </PageHeader>
      <Card title={plural(total, 'question')} aside={withoutFacts > 0 && `${count(withoutFacts)} without facts`}>
        <TextTable label="Questions" head={['Question', 'Id', 'Facts', 'Passages']} rows={cells} />
      </Card>
      <Pager page={page} hasMore={more} query={{}} />
    </>
  )
}
