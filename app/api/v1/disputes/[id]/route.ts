import { handle } from '@/lib/server/http/handle'
import { readResolution } from '@/lib/server/work/submit-resolution'

export const GET = handle('dispute', readResolution)
