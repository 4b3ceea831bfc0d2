import { handle } from '@/lib/server/http/handle'
import { submitResolution } from '@/lib/server/work/submit-resolution'

export const PUT = handle('resolve', submitResolution)
