import { saveRun } from '@/lib/server/amend/runs'
import { handle } from '@/lib/server/http/handle'

export const PUT = handle('saveRun', saveRun)
