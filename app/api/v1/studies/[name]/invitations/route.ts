import { handle } from '@/lib/server/http/handle'
import { invite } from '@/lib/server/people/invite'

export const POST = handle('invite', invite)
