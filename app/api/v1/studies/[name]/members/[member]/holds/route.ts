import { handle } from '@/lib/server/http/handle'
import { freeHolds } from '@/lib/server/people/change-member'

export const DELETE = handle('freeHolds', freeHolds)
