import { Fragment, type ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { OperationButton, OperationForm } from '@/components/forms/operation'
import { MixDialog } from '@/components/people/mix-dialog'
import { FindPerson, PeopleList } from '@/components/people/people-list'
import { KeyDialog, PracticeImport } from '@/components/practice/practice-forms'
import { Select, Textarea } from '@/components/ui/fields'
import { Fold } from '@/components/ui/fold'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { ListTable, type ListRow } from '@/components/ui/table'
import { MISSING, percent, plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { readPractice } from '@/lib/server/views/read-practice'

export const metadata = { title: 'Practice' }

export default async function PracticePage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/people/practice'>): Promise<ReactNode> {
  const { name } = await params
  const { answers, people, questions, hasMoreQuestions, passMark, decided, hasPairs } = await load(readPractice, name)
  const { query } = await readQuery(searchParams)
  const hasChecks = decided.attention > 0 || answers.some(({ isCheck }) => isCheck)
  const answerRows = answers.map((answer): ListRow => [
    answer.id,
    <div key="text" dir="auto" className="max-w-2xl">
      <b className="font-semibold">{answer.reading.question}</b>
      <p className="line-clamp-2 text-muted">{answer.reading.answer ?? answer.reading.answers!.join(' | ')}</p>
    </div>,
    <Badge key="state" tone={answer.unlabelled ? 'warn' : 'good'}>
      {answer.unlabelled
        ? `Needs ${plural(answer.unlabelled, 'label')}`
        : answer.isCheck
          ? 'Attention check'
          : answer.isReserved
            ? 'For a second try'
            : 'In the round'}
    </Badge>,
    <Fragment key="actions">
      <KeyDialog name={name} answer={answer} />
      <OperationButton
        tone="link"
        route="usePractice"
        input={{ name, id: answer.id, use: answer.isCheck ? 'practice' : 'attention' }}
      >
        {answer.isCheck ? 'Use for practice' : 'Use as a check'}
      </OperationButton>
      <OperationButton tone="link" route="removePractice" input={{ name, id: answer.id }}>
        Remove
      </OperationButton>
    </Fragment>,
  ])
  const personRow = (person: (typeof people)[number]): ListRow => [
    person.pseudonym,
    person.name,
    person.done,
    ...person.scores.map((score) => (score === null ? MISSING : percent(score))),
    person.isHeld && (
      <OperationButton key="admit" tone="link" route="admit" input={{ name, member: person.pseudonym }}>
        Let them review anyway
      </OperationButton>
    ),
  ]
  return (
    <>
      <PageHeader title="Practice round">
        New reviewers label these first, and see your explanations after each.{' '}
        {passMark
          ? `The pass mark is ${percent(passMark)}, with two tries. Of six answers or more, half are kept for the second.`
          : 'Settings can add a pass mark.'}
      </PageHeader>
      <Card>
        {answers.length > 0 ? (
          <ListTable label="Practice answers" head={['Answer', 'State', '']} rows={answerRows} />
        ) : (
          <Empty title="No practice yet">Add a few answers below, or pick one from its page under Answers.</Empty>
        )}
      </Card>
      <FindPerson query={query} lists={[people]} />
      {people.length > 0 && (
        <Card title="Who has practised">
          <PeopleList
            of="scores"
            query={query}
            people={people.toSorted((a, b) => Number(b.isHeld) - Number(a.isHeld))}
            namesOf={(one) => [one.name, one.pseudonym]}
          >
            {(some) => (
              <ListTable
                label="Practice scores"
                head={['Person', 'Answers', 'Right, first try', 'Right, second try', '']}
                rows={some.map(personRow)}
              />
            )}
          </PeopleList>
        </Card>
      )}
      <div className="grid gap-4 lg:grid-cols-2">
        <Card title="Write or paste an answer">
          <OperationForm key={answers.length} route="addPractice" input={{ name }} tone="plain" action="Add">
            <Select
              label="Question"
              name="question"
              options={questions}
              hint={hasMoreQuestions && `These are the first ${questions.length}. For another, import the answer.`}
            />
            <Textarea label="Answer" name="text" rows={4} required />
            {hasPairs && (
              <Textarea
                label="Second answer"
                name="rival"
                rows={4}
                hint="With one, the two are practised side by side."
              />
            )}
          </OperationForm>
        </Card>
        <Card title="Import answers">
          <PracticeImport name={name} />
        </Card>
      </div>
      <Card>
        <Fold title="Test reviewers as they work" isOpen={hasChecks}>
          <p className="max-w-3xl">
            An attention check is kept out of practice, and mixed unmarked into the queue: two for each reviewer, or one
            in ten answers if that is more. It counts in no score, and People flags whoever fails half. Choose “Use as a
            check” beside an answer above, or use answers that are already decided.{' '}
            {decided.attention > 0 &&
              `${plural(decided.attention, 'decided answer is', 'decided answers are')} in use as checks.`}
          </p>
          <MixDialog name={name} as="attention" count={decided.attention || 10} />
        </Fold>
      </Card>
    </>
  )
}
