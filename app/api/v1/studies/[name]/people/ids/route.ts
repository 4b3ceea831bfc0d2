import { handle } from '@/lib/server/http/handle'
import { eraseIds } from '@/lib/server/people/crowd-links'

export const DELETE = handle('eraseIds', eraseIds)
