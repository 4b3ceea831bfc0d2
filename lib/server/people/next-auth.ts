import NextAuth, { type NextAuthConfig } from 'next-auth'
import Credentials from 'next-auth/providers/credentials'
import type { NextRequest } from 'next/server'
import { email, line } from '../../contracts/fields'
import { isProblem } from '../../domain/problem'
import { log } from '../log'
import { isSecure } from './address'
import { personFor, SESSION_SECONDS } from './credentials'
import { cookieName } from './session-cookie'
import { isVerified, signInVerified } from './single-sign-on'

/** What the sign-in page calls the OpenID Connect provider, if there is one. */
export const providerName = (): string | undefined =>
  process.env.OIDC_ISSUER ? process.env.OIDC_NAME || 'single sign-on' : undefined

const oidc = (): NextAuthConfig['providers'][number] => ({
  id: 'oidc',
  type: 'oidc',
  name: providerName()!,
  issuer: process.env.OIDC_ISSUER,
  clientId: process.env.OIDC_CLIENT_ID,
  clientSecret: process.env.OIDC_CLIENT_SECRET,
  checks: ['pkce', 'state', 'nonce'],
  // Many providers give the address only at their userinfo endpoint.
  idToken: false,
})

// A password, a link or the provider earns a session first. The cookie carries that session's secret as its subject.
const nextAuth = NextAuth(() => ({
  trustHost: true,
  session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  logger: { error: ({ name }) => log.warn({ name }, 'A sign-in failed') },
  cookies: {
    sessionToken: { name: cookieName(), options: { httpOnly: true, sameSite: 'lax', path: '/', secure: isSecure() } },
  },
  providers: [
    Credentials({
      credentials: { session: {} },
      authorize: async ({ session }) =>
        (await personFor('session', String(session))) ? { id: String(session) } : null,
    }),
    ...(providerName() ? [oidc()] : []),
  ],
  callbacks: {
    async signIn({ user, account, profile }) {
      if (account?.provider !== 'oidc') return true
      const address = email.safeParse(profile?.email).data
      if (!address || !isVerified(profile?.email_verified)) return false
      try {
        user.id = await signInVerified(address, line(100).safeParse(profile?.name).data ?? address)
        return true
      } catch (error) {
        if (isProblem(error)) return false
        throw error
      }
    },
    jwt: ({ token }) => ({ sub: token.sub }),
  },
}))

export const setSessionCookie = (session: string): Promise<unknown> =>
  nextAuth.signIn('credentials', { session, redirect: false })
export const clearSessionCookie = (): Promise<unknown> => nextAuth.signOut({ redirect: false })
export const goToProvider = (redirectTo: string): Promise<never> => nextAuth.signIn('oidc', { redirectTo })

export const returnFromProvider = async (request: NextRequest): Promise<Response> =>
  providerName() ? nextAuth.handlers.GET(request) : new Response(null, { status: 404 })
