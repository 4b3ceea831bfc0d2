import { handle } from '@/lib/server/http/handle'
import { revokeToken } from '@/lib/server/people/own-account'

export const DELETE = handle('revokeToken', revokeToken)
