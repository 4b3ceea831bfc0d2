import { z } from 'zod'
import { idSchema, studyNameSchema } from '../../domain/settings'
import { email, issuedLink, line, nothing, password, roles, tags } from '../fields'
import * as studies from '../studies'
import type { Route } from './route'

export const PEOPLE_ROUTES = {
  studies: { summary: 'List your studies', input: nothing, reply: studies.studyList },
  claimStudy: {
    summary: 'As an administrator, become the owner of a study that has none',
    input: nothing,
    reply: nothing,
  },
  invite: {
    summary: 'Make an invitation link for each address',
    input: z.object({
      emails: z.array(email).min(1, 'name at least one address').max(500),
      roles,
      tags: tags.optional(),
    }),
    reply: z.object({ links: z.array(issuedLink) }),
  },
  revokeInvitation: { summary: 'Revoke an invitation', input: nothing, reply: nothing },
  setRoles: {
    summary: 'Set the roles of a member, named by pseudonym, and their tags if given',
    input: z.object({
      roles,
      tags: tags.optional(),
      was: z
        .array(z.string())
        .optional()
        .describe('The roles as you read them. If they have changed since, nothing is saved.'),
    }),
    reply: nothing,
  },
  removeMember: { summary: 'Remove a member; what they submitted stays', input: nothing, reply: nothing },
  freeHolds: { summary: 'Return what a member holds to the pool', input: nothing, reply: nothing },
  linkReviewer: {
    summary: 'Say that a reviewer in an imported file is this member',
    input: z.object({ imported: idSchema }),
    reply: nothing,
  },
  createToken: {
    summary: 'Make an API token; it is shown once',
    input: z.object({
      label: line(100),
      study: studyNameSchema.optional().describe('The one study that it opens'),
      read_only: z.boolean().optional(),
    }),
    reply: z.object({ token: z.string() }),
  },
  revokeToken: { summary: 'Revoke one of your tokens', input: nothing, reply: nothing },
  changePassword: {
    summary: 'Change your password',
    input: z.object({ current: z.string().max(1000), password }),
    reply: nothing,
  },
  inviteCreator: {
    summary: 'As an administrator, invite someone who may create studies',
    input: z.object({ email }),
    reply: issuedLink,
  },
  setAccount: {
    summary: 'As an administrator, say whether an account may create studies',
    input: z.object({ creates_studies: z.boolean() }),
    reply: nothing,
  },
  resetLink: { summary: 'As an administrator, make a password-reset link', input: nothing, reply: issuedLink },
} as const satisfies Record<string, Route>
