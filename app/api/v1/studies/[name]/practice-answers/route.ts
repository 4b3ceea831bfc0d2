import { handle } from '@/lib/server/http/handle'
import { addPractice } from '@/lib/server/work/set-up-practice'

export const POST = handle('addPractice', addPractice)
