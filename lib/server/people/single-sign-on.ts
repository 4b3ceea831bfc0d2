import { Problem } from '../../domain/problem'
import { inTransaction } from '../access/scope'
import { issueSession } from './credentials'
import { acceptLink } from './redeem-link'

/** Gives a session to someone whose address the provider has verified, if they have an account or an invitation. */
export const signInVerified = (email: string, name: string): Promise<string> =>
  inTransaction(async (tx) => {
    const known = await tx.user.findUnique({ where: { email } })
    const where = { kind: 'invitation', email, expiresAt: { gt: new Date() } }
    const invitations = known ? [] : await tx.link.findMany({ where, include: { study: true } })
    if (!known && invitations.length === 0) throw new Problem('forbidden', 'Nobody has invited that address.')
    const user = known ?? (await tx.user.create({ data: { email, name } }))
    // The owner who issued this address's invitation could have chosen its password.
    if (user.passwordHash) {
      await tx.user.update({ where: { id: user.id }, data: { passwordHash: null } })
      await tx.credential.deleteMany({ where: { userId: user.id } })
    }
    for (const link of invitations) await acceptLink(tx, link, user.id)
    return issueSession(tx, user.id)
  })
