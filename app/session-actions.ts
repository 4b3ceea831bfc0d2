'use server'

import { redirect } from 'next/navigation'
import { z } from 'zod'
import type { EntryState } from '@/components/account/entry-form'
import { participantId } from '@/lib/contracts/crowds'
import { email, line, password } from '@/lib/contracts/fields'
import { isProblem } from '@/lib/domain/problem'
import { requireValid } from '@/lib/present/validation'
import { browserMark, currentPerson, markBrowser, markParticipant } from '@/lib/server/http/page'
import { endSession, type Entry } from '@/lib/server/people/credentials'
import { clearSessionCookie, goToProvider, setSessionCookie } from '@/lib/server/people/next-auth'
import { signIn } from '@/lib/server/people/own-account'
import { checkPassword } from '@/lib/server/people/passwords'
import { describeLink, redeemLink } from '@/lib/server/people/redeem-link'
import { takePart } from '@/lib/server/people/take-part'

const typedPassword = z.string().max(1000)
// Only a path on this site, so that a crafted sign-in link cannot lead elsewhere.
const signInForm = z.object({
  email,
  password: typedPassword,
  next: z
    .string()
    .regex(/^\/(?![/\\])[!-~]*$/)
    .catch('/'),
})
const linkForm = z.object({
  secret: z.string(),
  email: email.optional(),
  name: line(100).optional(),
  password: password.optional(),
})

async function enter<Fields>(
  form: FormData,
  schema: z.ZodType<Fields>,
  earn: (fields: Fields) => Promise<Entry & { destination: string }>,
): Promise<EntryState> {
  let destination: string
  try {
    const earned = await earn(requireValid(schema, Object.fromEntries(form), 'Check what you typed.'))
    await setSessionCookie(earned.session)
    await markBrowser(earned.accountId)
    destination = earned.destination
  } catch (error) {
    if (!isProblem(error)) throw error
    return {
      error: { message: error.message, errors: error.errors },
      email: String(form.get('email') ?? ''),
      name: String(form.get('name') ?? ''),
    }
  }
  redirect(destination)
}

export async function signInAction(_: EntryState, form: FormData): Promise<EntryState> {
  return enter(form, signInForm, async (fields) => ({
    ...(await signIn(fields.email, fields.password, await browserMark())),
    destination: fields.next,
  }))
}

export async function providerAction(form: FormData): Promise<void> {
  await goToProvider(signInForm.shape.next.parse(form.get('next')))
}

export async function redeemAction(_: EntryState, form: FormData): Promise<EntryState> {
  return enter(form, linkForm, ({ secret, ...answer }) => redeemLink(secret, answer))
}

/** For an invitation to an existing account, which has to be signed in or give its password. */
export async function acceptAction(_: EntryState, form: FormData): Promise<EntryState> {
  return enter(
    form,
    z.object({ secret: z.string(), password: typedPassword.optional() }),
    async ({ secret, password: typed }) => {
      const address = (await describeLink(secret))?.email
      const accountId =
        typed !== undefined && address
          ? (await checkPassword(address, typed, await browserMark())).id
          : (await currentPerson())?.account.id
      return redeemLink(secret, { accountId })
    },
  )
}

export async function takePartAction(_: EntryState, form: FormData): Promise<EntryState> {
  return enter(form, z.object({ secret: z.string(), name: participantId.optional() }), async ({ secret, name }) =>
    takePart(secret, { id: name, browser: await markParticipant() }),
  )
}

export async function signOutAction(): Promise<void> {
  const person = await currentPerson()
  if (person) await endSession(person)
  await clearSessionCookie()
  redirect('/sign-in')
}
