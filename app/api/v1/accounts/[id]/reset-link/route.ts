import { handle } from '@/lib/server/http/handle'
import { issueResetLink } from '@/lib/server/people/administer'

export const POST = handle('resetLink', issueResetLink)
