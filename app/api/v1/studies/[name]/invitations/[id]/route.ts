import { handle } from '@/lib/server/http/handle'
import { revokeInvitation } from '@/lib/server/people/invite'

export const DELETE = handle('revokeInvitation', revokeInvitation)
