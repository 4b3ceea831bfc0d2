import { handle } from '@/lib/server/http/handle'
import { listHistory } from '@/lib/server/work/list-own-work'

export const GET = handle('history', listHistory)
