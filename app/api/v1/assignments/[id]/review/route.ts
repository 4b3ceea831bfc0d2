import { handle } from '@/lib/server/http/handle'
import { submitReview } from '@/lib/server/work/submit-review'

export const PUT = handle('review', submitReview)
