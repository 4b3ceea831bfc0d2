import { handle } from '@/lib/server/http/handle'
import { saveQuestion } from '@/lib/server/intake/save-question'

export const PUT = handle('saveQuestion', saveQuestion)
