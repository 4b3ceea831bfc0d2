import { handle } from '@/lib/server/http/handle'
import { attemptPractice } from '@/lib/server/work/practise'

export const PUT = handle('attempt', attemptPractice)
