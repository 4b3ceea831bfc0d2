import type { Input } from '../../contracts/routes'
import type { AgreementView } from '../../contracts/studies'
import { isReviewing } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { writeStudy } from '../access/scope'
import { rareEvents, recordEvent } from '../store/events'
import { hasOwnAnswersLeft, releaseIdleHolds } from '../store/holds'
import type { MemberScope } from '../store/scope'
import type { Figures } from './figures'
import { figuresFor, type KeptFigures } from './kept-figures'

/** The figures are `closed` to anyone with answers left, and `locking` where a look would end their chance to revise. */
export type AgreementAccess = 'closed' | 'locking' | 'open'

const revisable = (memberId: number): { memberId: number; kind: string; state: string; locked: boolean } => ({
  memberId,
  kind: 'review',
  state: 'submitted',
  locked: false,
})

async function accessOf(scope: MemberScope): Promise<AgreementAccess> {
  const { tx, study, member } = scope
  if (isReviewing(member) && !study.closed && !study.archived) {
    if ((await hasOwnAnswersLeft(scope)) || ((await releaseIdleHolds(scope)) && (await hasOwnAnswersLeft(scope))))
      return 'closed'
  }
  return (await tx.assignment.findFirst({ where: revisable(member.id) })) ? 'locking' : 'open'
}

const viewOf = ({ report, disputed }: Figures): AgreementView => ({ groups: report.agreement, ...disputed })

const agreementAccess = (actor: Person, name: string): Promise<AgreementAccess> =>
  writeStudy(actor, name, 'see_agreement', accessOf)

/** The figures, where looking costs nothing. The caller may send a review while they are worked out, so it asks twice. */
export async function figuresIfOpen(
  actor: Person,
  name: string,
  wanted: 'current' | 'recent',
): Promise<{ access: AgreementAccess; figures?: KeptFigures }> {
  const before = await agreementAccess(actor, name)
  if (before !== 'open') return { access: before }
  const figures = await figuresFor(actor, name, 'see_agreement', wanted)
  const access = await agreementAccess(actor, name)
  return access === 'open' ? { access, figures } : { access }
}

export async function peekAgreement(
  actor: Person,
  name: string,
): Promise<{ access: AgreementAccess; view: AgreementView | null; asOf: string | null }> {
  const { access, figures } = await figuresIfOpen(actor, name, 'recent')
  return { access, view: figures ? viewOf(figures) : null, asOf: figures?.asOf ?? null }
}

export async function openAgreement(actor: Person, { name }: Input<'agreement'>): Promise<AgreementView> {
  await writeStudy(actor, name, 'see_agreement', async (scope) => {
    if ((await accessOf(scope)) === 'closed')
      throw new Problem('too_late', 'Agreement is closed to you while you have answers left to review.')
    const { count } = await scope.tx.assignment.updateMany({
      where: revisable(scope.member.id),
      data: { locked: true },
    })
    const isFirst = !(await rareEvents(scope, 'agreement_opened')).some(({ by }) => by === scope.member.pseudonym)
    if (count > 0 || isFirst) await recordEvent(scope, { type: 'agreement_opened' })
  })
  const { figures } = await figuresIfOpen(actor, name, 'current')
  return figures ? viewOf(figures) : openAgreement(actor, { name })
}
