import { handle } from '@/lib/server/http/handle'
import { closeFlag } from '@/lib/server/work/flags'

export const DELETE = handle('closeFlag', closeFlag)
