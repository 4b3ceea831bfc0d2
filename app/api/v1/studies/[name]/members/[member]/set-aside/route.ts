import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { handle } from '@/lib/server/http/handle'

export const POST = handle('setAside', setAsideReviews)
