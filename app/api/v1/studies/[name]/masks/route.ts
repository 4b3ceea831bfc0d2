import { decideMask } from '@/lib/server/amend/settings'
import { handle } from '@/lib/server/http/handle'

export const POST = handle('decideMask', decideMask)
