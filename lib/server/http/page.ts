import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import { PATH_HEADER } from '../../contracts/paths'
import { isProblem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { personInCookie } from '../people/session-cookie'
import { refusalFor } from './refusal'

export const currentPerson = cache(async (): Promise<Person | null> => personInCookie(await headers()))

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
