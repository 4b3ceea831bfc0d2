import type { IssuedLink } from '../../contracts/fields'
import type { Role } from '../../domain/permissions'
import { sha256 } from '../../folder/files'
import type { Actor } from '../access/actor'
import type { Db } from '../db/database'
import { newSecret } from '../store/secrets'
import { isLoopback, publicAddress } from './address'

const DAY = 24 * 3600 * 1000
const LIFETIMES = { setup: DAY, reset: DAY, invitation: 14 * DAY, demo: 14 * DAY }

export type LinkKind = keyof typeof LIFETIMES

interface LinkRequest {
  kind: LinkKind
  email?: string
  userId?: number
  studyId?: number
  roles?: Role[]
  tags?: string[]
}

/** A new link replaces any earlier one of its kind for that address and study, whatever its roles. */
export async function issueLink(
  tx: Db,
  actor: Actor,
  { kind, email, userId, studyId, roles = [], tags = [] }: LinkRequest,
): Promise<IssuedLink> {
  const secret = newSecret()
  const expiresAt = new Date(Date.now() + LIFETIMES[kind])
  const purpose = { kind, email: email ?? null, studyId: studyId ?? null }
  // Servers that start together each print a set-up link, and any of them may be the one that is opened.
  if (kind !== 'setup') await tx.link.deleteMany({ where: purpose })
  await tx.link.create({
    data: {
      ...purpose,
      userId,
      roles,
      tags,
      hash: sha256(secret),
      expiresAt,
      issuedById: actor.via === 'command' ? null : actor.account.id,
    },
  })
  const url = new URL(`/join/${secret}`, await publicAddress(tx))
  return {
    email: email ?? '',
    url: url.href,
    expires_at: expiresAt.toISOString(),
    local_only: isLoopback(url.hostname),
  }
}
