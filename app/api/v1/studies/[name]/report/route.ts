import { handle } from '@/lib/server/http/handle'
import { readReport } from '@/lib/server/sight/report'

export const GET = handle('report', readReport)
