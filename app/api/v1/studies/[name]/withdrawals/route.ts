import { withdrawSystem } from '@/lib/server/amend/runs'
import { handle } from '@/lib/server/http/handle'

export const POST = handle('withdrawSystem', withdrawSystem)
