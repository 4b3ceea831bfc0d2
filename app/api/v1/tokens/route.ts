import { handle } from '@/lib/server/http/handle'
import { createToken } from '@/lib/server/people/own-account'

export const POST = handle('createToken', createToken)
