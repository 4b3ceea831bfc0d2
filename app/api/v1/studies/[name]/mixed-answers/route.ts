import { handle } from '@/lib/server/http/handle'
import { mixDecided } from '@/lib/server/work/set-up-mixing'

export const PUT = handle('mixIn', mixDecided)
