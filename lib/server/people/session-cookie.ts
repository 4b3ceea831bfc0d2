import { getToken } from 'next-auth/jwt'
import { sha256 } from '../../folder/files'
import type { Person } from '../access/actor'
import { isSecure } from './address'
import { personFor } from './credentials'

/** Cookies ignore the port, so each installation has its own name: a demo must not sign you out of your study. */
export const cookieName = (): string =>
  `${isSecure() ? '__Host-' : ''}secondread-${sha256(`cookie ${process.env.AUTH_SECRET}`).slice(0, 8)}`

/** The cookie only carries a session's secret. The database says whether that session still stands. */
export async function personInCookie(headers: Pick<Headers, 'get'>): Promise<Person | null> {
  const req = { headers: { cookie: headers.get('cookie') ?? '' } }
  const token = await getToken({ req, secret: process.env.AUTH_SECRET, cookieName: cookieName() })
  return token?.sub ? personFor('session', token.sub) : null
}

/** Names an account's drafts in the browser. Another installation at the same address has other keys. */
export const storageKeyOf = ({ account }: Person): string =>
  sha256(`drafts ${process.env.AUTH_SECRET} ${account.id}`).slice(0, 16)
