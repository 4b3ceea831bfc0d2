import { handle } from '@/lib/server/http/handle'
import { resolveLater } from '@/lib/server/work/dispute-queue'

export const POST = handle('resolveLater', resolveLater)
