import { Problem } from '../../domain/problem'
import { notFound } from '../not-found'

export interface Account {
  id: number
  email: string
  name: string
  admin: boolean
  createsStudies: boolean
}

export interface TokenLimits {
  studyId: number | null
  readOnly: boolean
}

export interface Person {
  via: 'page' | 'token'
  account: Account
  credentialId: number
  /** What a token is limited to. */
  limits?: TokenLimits
}

/** Whoever can run the command line can already read the database, so it needs no account. */
export type Actor = Person | { via: 'command' }

export const COMMAND_LINE: Actor = { via: 'command' }

export function requireAdministrator(actor: Actor): void {
  if (actor.via !== 'command' && !actor.account.admin) throw notFound()
}

/** A participant's account has this for its address. No address that is typed can equal it. */
export const NO_ADDRESS = ''
export const isParticipant = ({ email }: Account): boolean => email === NO_ADDRESS

/** A token that leaks must not be able to outlive its own revocation. */
export function requireSession(actor: Actor): void {
  if (actor.via === 'token') throw new Problem('forbidden', 'This needs a signed-in browser, not a token.')
  if (actor.via === 'page' && isParticipant(actor.account))
    throw new Problem('forbidden', 'A participant has no account to change.')
}

export const mayCreateStudies = (actor: Actor): boolean =>
  actor.via === 'command' || actor.account.admin || actor.account.createsStudies

/** A row's id from a URL. One that cannot be an id names nothing. */
export function rowId(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw notFound()
  return Number(text)
}

export const reaches = ({ limits }: Person, studyId: number): boolean => (limits?.studyId ?? studyId) === studyId
