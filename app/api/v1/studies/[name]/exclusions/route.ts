import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { handle } from '@/lib/server/http/handle'

export const POST = handle('excludeQuestion', excludeQuestion)
