import { handle } from '@/lib/server/http/handle'
import { reviewLater } from '@/lib/server/work/review-queue'

export const POST = handle('reviewLater', reviewLater)
