import { handle } from '@/lib/server/http/handle'
import { recuseReview } from '@/lib/server/work/review-queue'

export const POST = handle('recuseReview', recuseReview)
