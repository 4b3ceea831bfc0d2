// No mail is sent, so an owner could open the link that she made for someone else's address. An account made that way
// is unconfirmed: it does not hold the address against its real owner, and gains a study only by that study's own link.
import type { Db } from '../db/database'
import type { User } from '../db/generated/client'

/** The confirmed come first. */
export const accountsAt = (tx: Db, email: string): Promise<User[]> =>
  tx.user.findMany({ where: { email }, orderBy: [{ confirmed: 'desc' }, { id: 'asc' }] })

/** An address has one account in a study, even after a removal, so that nobody reviews an answer twice. */
export const accountIn = (tx: Db, studyId: number, email: string): Promise<User | null> =>
  tx.user.findFirst({ where: { email, members: { some: { studyId } } } })

/** A reset link that is still about would undo the change. */
export async function replacePassword(
  tx: Db,
  { id, email }: Pick<User, 'id' | 'email'>,
  passwordHash: string | null,
): Promise<void> {
  await tx.user.update({ where: { id }, data: { passwordHash } })
  await tx.link.deleteMany({ where: { kind: 'reset', email, OR: [{ userId: id }, { userId: null }] } })
}
