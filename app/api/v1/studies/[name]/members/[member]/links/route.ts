import { handle } from '@/lib/server/http/handle'
import { linkReviewer } from '@/lib/server/people/link-reviewer'

export const POST = handle('linkReviewer', linkReviewer)
