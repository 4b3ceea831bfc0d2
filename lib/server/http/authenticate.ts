import { ACCOUNT_HEADER } from '../../contracts/paths'
import { Problem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { personFor } from '../people/credentials'
import { personInCookie } from '../people/session-cookie'
import type { Incoming } from './incoming'

/** Browsers say where a request comes from. One that says nothing is a script, which has no ambient cookie to abuse. */
function isFromOtherOrigin(headers: Incoming['headers']): boolean {
  const site = headers.get('sec-fetch-site')
  const origin = headers.get('origin')
  if (site && site !== 'same-origin' && site !== 'none') return true
  if (!origin) return false
  const ownHosts = [headers.get('host'), process.env.AUTH_URL && new URL(process.env.AUTH_URL).host]
  return !URL.canParse(origin) || !ownHosts.includes(new URL(origin).host)
}

export async function authenticate({ headers }: Incoming): Promise<Person> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1]
  const person = await (token ? personFor('token', token) : personInCookie(headers))
  if (!person)
    throw new Problem(
      'signed_out',
      token ? 'This token is not known, or was revoked.' : 'Sign in, or send an API token.',
    )
  // Even a GET can unblind.
  if (!token && isFromOtherOrigin(headers)) throw new Problem('forbidden', 'This request came from another site.')
  const expected = headers.get(ACCOUNT_HEADER)
  if (expected && expected !== String(person.account.id))
    throw new Problem('signed_out', 'This browser is now signed in as someone else.')
  return person
}
