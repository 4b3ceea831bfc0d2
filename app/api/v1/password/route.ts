import { handle } from '@/lib/server/http/handle'
import { changePassword } from '@/lib/server/people/own-account'

export const PUT = handle('changePassword', changePassword)
