import { handle } from '@/lib/server/http/handle'
import { takeDisputes } from '@/lib/server/work/dispute-queue'

export const POST = handle('disputes', takeDisputes)
