import { handle } from '@/lib/server/http/handle'
import { setUse } from '@/lib/server/work/set-up-practice'

export const PUT = handle('usePractice', setUse)
