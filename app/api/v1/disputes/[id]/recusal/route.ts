import { handle } from '@/lib/server/http/handle'
import { recuseDispute } from '@/lib/server/work/dispute-queue'

export const POST = handle('recuseDispute', recuseDispute)
