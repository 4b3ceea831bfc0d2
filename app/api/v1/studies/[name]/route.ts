import { deleteStudy, setState } from '@/lib/server/amend/lifecycle'
import { handle } from '@/lib/server/http/handle'

export const PATCH = handle('setState', setState)
export const DELETE = handle('deleteStudy', deleteStudy)
