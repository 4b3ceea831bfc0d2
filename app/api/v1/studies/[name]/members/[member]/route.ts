import { handle } from '@/lib/server/http/handle'
import { removeMember, setRoles } from '@/lib/server/people/change-member'

export const PUT = handle('setRoles', setRoles)
export const DELETE = handle('removeMember', removeMember)
