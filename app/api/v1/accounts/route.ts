import { handle } from '@/lib/server/http/handle'
import { inviteCreator } from '@/lib/server/people/administer'

export const POST = handle('inviteCreator', inviteCreator)
