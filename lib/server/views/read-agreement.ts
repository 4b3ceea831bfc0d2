import type { AgreementFigures } from '../../contracts/agreement'
import type { Input } from '../../contracts/routes'
import type { AgreementView } from '../../contracts/studies'
import { can } from '../../domain/permissions'
import type { Care } from '../../domain/reviewer-care'
import type { Person } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { agreementFor, careFor, mostDisputedFor } from '../sight/agreement'
import { finishIfDone, sightOf } from '../sight/stage'

/** Null for someone who has reviewed and not finished. */
export async function readAgreement(actor: Person, name: string): Promise<AgreementFigures | null> {
  const [agreement, disputed] = [await agreementFor(actor, name), await mostDisputedFor(actor, name)]
  return agreement && disputed && { ...agreement, ...disputed }
}

export async function readCare(actor: Person, name: string): Promise<Care[] | null> {
  await readStudy(actor, name, 'manage', async () => undefined)
  return careFor(actor, name)
}

export async function openAgreement(actor: Person, { name }: Input<'agreement'>): Promise<AgreementView> {
  await writeStudy(actor, name, 'see_agreement', async (scope) => {
    if (!(await sightOf(scope)).seesDisputes) await finishIfDone(scope, 'agreement')
  })
  return (await readAgreement(actor, name)) ?? openAgreement(actor, { name })
}

/** By pseudonym, for an owner. Anyone else is given none. */
export const readNames = (actor: Person, name: string): Promise<Record<string, string>> =>
  readStudy(actor, name, 'see_agreement', async ({ tx, study, member }) => {
    if (!can(member.roles, 'manage')) return {}
    const members = await tx.member.findMany({ where: { studyId: study.id }, include: { user: true } })
    return Object.fromEntries(
      members.map(({ pseudonym, user, importedName }) => [pseudonym, user?.name || importedName || pseudonym]),
    )
  })
