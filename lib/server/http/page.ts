import { cookies, headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import { PATH_HEADER } from '../../contracts/paths'
import { isProblem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { isSecure } from '../people/address'
import { browserMarkOf } from '../people/passwords'
import { cookieName, personInCookie } from '../people/session-cookie'
import { newSecret } from '../store/secrets'
import { refusalFor } from './refusal'

export const currentPerson = cache(async (): Promise<Person | null> => personInCookie(await headers()))

const lasting = (): object => ({ httpOnly: true, sameSite: 'lax', secure: isSecure(), maxAge: 365 * 24 * 3600 })

// Auth.js takes any cookie whose name starts with the session's for a part of it.
const markCookie = (): string => cookieName().replace('secondread-', 'secondread-browser-')

export const browserMark = async (): Promise<string | undefined> => (await cookies()).get(markCookie())?.value

/** It outlasts signing out, so that a stranger's guesses do not slow this browser's next sign-in. */
export async function markBrowser(accountId: number): Promise<void> {
  ;(await cookies()).set(markCookie(), browserMarkOf(accountId), lasting())
}

const participantCookie = (): string => cookieName().replace('secondread-', 'secondread-participant-')

/** Apart from the session, so that a participant can go back to one study after taking part in another. */
export const participantMark = async (): Promise<string | undefined> =>
  (await cookies()).get(participantCookie())?.value

export async function markParticipant(): Promise<string> {
  const mark = (await participantMark()) || newSecret()
  ;(await cookies()).set(participantCookie(), mark, lasting())
  return mark
}

export async function requirePerson(): Promise<Person> {
  const person = await currentPerson()
  const path = (await headers()).get(PATH_HEADER) ?? '/'
  return person ?? redirect(path === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(path)}`)
}

/** Runs an operation for a page, as whoever is signed in. What is not theirs is not found. */
export async function load<Args extends unknown[], T>(
  operation: (actor: Person, ...args: Args) => Promise<T>,
  ...args: Args
): Promise<T> {
  const actor = await requirePerson()
  try {
    return await operation(actor, ...args)
  } catch (error) {
    if (isProblem(error) && error.kind === 'not_found') notFound()
    // Next prints what is thrown.
    throw new Error(refusalFor(error, 'page').message)
  }
}
