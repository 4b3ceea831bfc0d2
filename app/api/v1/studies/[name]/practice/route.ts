import { handle } from '@/lib/server/http/handle'
import { takePractice } from '@/lib/server/work/practise'

export const POST = handle('practice', takePractice)
