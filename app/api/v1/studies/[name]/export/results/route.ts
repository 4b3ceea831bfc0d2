import { handle } from '@/lib/server/http/handle'
import { exportResults } from '@/lib/server/publish/export-labels'

export const POST = handle('exportResults', exportResults)
