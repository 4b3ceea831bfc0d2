import { redirect } from 'next/navigation'
import { Suspense, type ReactNode } from 'react'
import { MembersTable } from '@/components/people/members-table'
import { Gates } from '@/components/results/gates'
import { DoubtfulWords, Flags } from '@/components/study/attention'
import { LoneSystem } from '@/components/study/lone-system'
import { SampleNotice } from '@/components/study/sample-notice'
import { ProgressStat, Stat } from '@/components/study/stat'
import { Steps } from '@/components/study/steps'
import { ButtonLink, PageLink } from '@/components/ui/button'
import { Card, PageHeader, Skeleton } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { compareText } from '@/lib/domain/collections'
import { sum } from '@/lib/domain/numbers'
import { PARTICIPANT } from '@/lib/domain/permissions'
import { count, duration, MISSING, percent, plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { agreementFor } from '@/lib/server/sight/agreement'
import { readGates } from '@/lib/server/sight/gates'
import { readOverview, type StudyProgress } from '@/lib/server/views/overview'
import { readSample } from '@/lib/server/views/read-sample'
import { requireStudy } from '../study-page'

export const metadata = { title: 'Overview' }

const MOST_MEMBERS = 10
const AFTER_FINISHING = 'Shown once you have finished reviewing.'

async function StudyGates({ name }: { name: string }): Promise<ReactNode> {
  const gates = await load(readGates, name)
  return <Gates study={name} gates={gates} />
}

async function Sample({ name, left }: { name: string; left: number }): Promise<ReactNode> {
  return <SampleNotice name={name} view={await load(readSample, name)} left={left} />
}

async function AgreementStat({ name }: { name: string }): Promise<ReactNode> {
  const view = await load(agreementFor, name)
  const groups = view ? [...view.groups, ...view.preferences] : []
  const [units, agreeing] = [
    sum(groups.map((group) => group.units)),
    sum(groups.map((group) => group.percent! * group.units)),
  ]
  const note = !view ? AFTER_FINISHING : units ? `Over ${plural(units, 'check')}.` : 'Nothing has two reviews yet.'
  return (
    <Stat title="Agreement" value={units ? percent(agreeing / units) : MISSING}>
      <p>
        {note}{' '}
        <PageLink href={`/studies/${name}/agreement`} className="link">
          Details
        </PageLink>
      </p>
    </Stat>
  )
}

function OwnerOverview({
  name,
  progress,
  hasAgreement,
}: {
  name: string
  progress: StudyProgress
  hasAgreement: boolean
}): ReactNode {
  const { reviewsDone, reviewsWanted, secondsLeft, disputes, members } = progress
  const isCrowded = members.length > MOST_MEMBERS
  const listed = isCrowded
    ? members.toSorted((a, b) => compareText(b.activeAt ?? '', a.activeAt ?? '')).slice(0, MOST_MEMBERS)
    : members
  // With one review of each answer, a dispute is only ever a check that was sent back.
  const isCompared = hasAgreement && reviewsDone > 0
  const hasDisputes = isCompared || !!(disputes && disputes.open + disputes.resolved)
  const pace =
    secondsLeft === null
      ? 'The team’s pace shows once someone has reviewed on the page.'
      : `About ${duration(secondsLeft)} of reviewing left in all, at the pace so far.`
  return (
    <>
      {(progress.hasSample || reviewsWanted > 0) && <Sample name={name} left={reviewsWanted} />}
      {progress.loneSystem && <LoneSystem name={name} {...progress.loneSystem} />}
      <div className="grid gap-4 md:auto-cols-fr empty:hidden md:grid-flow-col">
        {reviewsDone + reviewsWanted > 0 && (
          <ProgressStat title="Reviews" done={reviewsDone} left={reviewsWanted}>
            {reviewsWanted ? pace : 'None is outstanding.'}
          </ProgressStat>
        )}
        {!hasDisputes ? null : disputes ? (
          <ProgressStat title="Disputes resolved" done={disputes.resolved} left={disputes.open}>
            {disputes.open ? `${plural(disputes.open, 'dispute is', 'disputes are')} open.` : 'None is open.'}
          </ProgressStat>
        ) : (
          <Stat title="Disputes resolved" value={MISSING}>
            {AFTER_FINISHING}
          </Stat>
        )}
        {isCompared && (
          <Suspense
            fallback={
              <Stat title="Agreement" value={MISSING}>
                Working it out…
              </Stat>
            }
          >
            <AgreementStat name={name} />
          </Suspense>
        )}
      </div>
      <DoubtfulWords name={name} words={progress.doubtful} />
      <Flags name={name} flags={progress.flags} />
      <Card
        title={isCrowded ? 'People who were active last' : 'People'}
        aside={
          <PageLink href={`/studies/${name}/people`} className="link">
            {isCrowded ? `See all ${count(members.length)}` : 'Invite and manage'}
          </PageLink>
        }
      >
        <MembersTable name={name} members={listed} />
      </Card>
      <Suspense fallback={<Skeleton rows={2} />}>
        <StudyGates name={name} />
      </Suspense>
    </>
  )
}

export default async function OverviewPage({ params }: PageProps<'/studies/[name]'>): Promise<ReactNode> {
  const { name, title, roles, closed, archived, hasAgreement } = await requireStudy(params)
  if (roles.includes(PARTICIPANT)) redirect(`/studies/${name}/review`)
  const { steps, own, progress } = await load(readOverview, name)
  const isOffered = steps.some(({ action }) => action && 'page' in action && action.page === '/review')
  const mayStart = own.reviewsLeft > 0 && !isOffered && !closed && !archived
  return (
    <>
      <PageHeader
        title={title}
        badge={(closed || archived) && <Badge>{archived ? 'Archived' : 'Review closed'}</Badge>}
        aside={mayStart && <ButtonLink href={`/studies/${name}/review`}>Review some yourself</ButtonLink>}
      />
      <Steps study={name} steps={steps} />
      {progress ? (
        <OwnerOverview name={name} progress={progress} hasAgreement={hasAgreement} />
      ) : (
        <div className="grid gap-4 md:grid-cols-2">
          {own.mayReview && own.reviewed + own.reviewsLeft > 0 && (
            <ProgressStat title="Your reviews" done={own.reviewed} left={own.reviewsLeft}>
              {own.reviewsLeft === 0
                ? 'None is left for you.'
                : own.secondsLeft
                  ? `About ${duration(own.secondsLeft)} left at your pace, or less if others share it.`
                  : 'Others may share what is left.'}
            </ProgressStat>
          )}
          {own.seesDisputes || own.resolved + own.disputesOpen > 0 ? (
            <ProgressStat title="Your disputes" done={own.resolved} left={own.disputesOpen}>
              A dispute is an answer that its reviewers labelled differently.
            </ProgressStat>
          ) : (
            <Stat title="Your disputes" value={MISSING}>
              Any on your own answers are shown once you have finished reviewing.
            </Stat>
          )}
        </div>
      )}
    </>
  )
}
