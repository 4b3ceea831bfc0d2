import { handle } from '@/lib/server/http/handle'
import { readStatus } from '@/lib/server/sight/status'

export const GET = handle('status', readStatus)
