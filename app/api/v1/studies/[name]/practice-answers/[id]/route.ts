import { handle } from '@/lib/server/http/handle'
import { labelPractice, removePractice } from '@/lib/server/work/set-up-practice'

export const PUT = handle('labelPractice', labelPractice)
export const DELETE = handle('removePractice', removePractice)
