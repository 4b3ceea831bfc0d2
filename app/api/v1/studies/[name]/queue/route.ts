import { handle } from '@/lib/server/http/handle'
import { takeQueue } from '@/lib/server/work/review-queue'

export const POST = handle('queue', takeQueue)
