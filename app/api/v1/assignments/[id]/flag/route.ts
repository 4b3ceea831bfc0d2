import { handle } from '@/lib/server/http/handle'
import { flagQuestion } from '@/lib/server/work/flags'

export const POST = handle('flag', flagQuestion)
