import { Problem } from '../../domain/problem'
import { inTransaction } from '../access/in-transaction'
import { accountsAt, replacePassword } from './accounts-at'
import { issueSession } from './credentials'
import { acceptLink } from './redeem-link'

/** Cognito sends the claim as text. Entra leaves it out, and its addresses are as good as whoever may edit them there. */
export const isVerified = (claim: unknown): boolean =>
  claim === true || claim === 'true' || (claim === undefined && process.env.OIDC_TRUST_EMAIL === 'true')

/** Gives a session to someone whose address the provider has verified, if they have an account or an invitation. */
export const signInVerified = (email: string, name: string): Promise<string> =>
  inTransaction(async (tx) => {
    const [known] = await accountsAt(tx, email)
    const where = { kind: 'invitation', email, expiresAt: { gt: new Date() } }
    const invitations = known ? [] : await tx.link.findMany({ where, include: { study: true } })
    if (!known && invitations.length === 0) throw new Problem('forbidden', 'Nobody has invited that address.')
    const user = known ?? (await tx.user.create({ data: { email, name } }))
    // The owner who issued this address's invitation could have chosen its password.
    if (user.passwordHash) {
      await replacePassword(tx, user, null)
      await tx.credential.deleteMany({ where: { userId: user.id } })
    }
    await tx.user.update({ where: { id: user.id }, data: { confirmed: true } })
    for (const link of invitations) await acceptLink(tx, link, user.id)
    return issueSession(tx, user.id)
  })
