import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ButtonLink, PageLink } from '@/components/ui/button'
import { Card, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { ListTable, Pager, withQuery, type ListRow } from '@/components/ui/table'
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
  const usesFacts = withoutFacts > 0 || rows.some(({ facts }) => facts > 0)
  const cells = rows.map(({ id, question, facts, passages }): ListRow => [
    id,
    <PageLink
      key="edit"
      dir="auto"
      href={withQuery(`/studies/${name}/questions/edit`, { id })}
      className="line-clamp-2 min-h-6 font-semibold hover:underline"
    >
      {question}
    </PageLink>,
    <span key="id" className="text-muted sm:whitespace-nowrap">
      {id}
    </span>,
    facts || !withoutFacts ? (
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
        aside={usesFacts && <ButtonLink href={`/studies/${name}/import`}>Add facts from a file</ButtonLink>}
      >
        Open one to {usesFacts ? 'write its facts and evidence' : 'edit it'}, and to see it as a reviewer will.
      </PageHeader>
      <Card title={plural(total, 'question')} aside={withoutFacts > 0 && `${count(withoutFacts)} without facts`}>
        <ListTable label="Questions" head={['Question', 'Id', 'Facts', 'Passages']} rows={cells} />
      </Card>
      <Pager page={page} hasMore={more} query={{}} />
    </>
  )
}
