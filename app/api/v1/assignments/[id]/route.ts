import { handle } from '@/lib/server/http/handle'
import { readReview } from '@/lib/server/work/read-review'

export const GET = handle('assignment', readReview)
