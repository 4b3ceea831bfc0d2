import { handle } from '@/lib/server/http/handle'
import { readStage } from '@/lib/server/sight/moves'

export const GET = handle('stage', readStage)
