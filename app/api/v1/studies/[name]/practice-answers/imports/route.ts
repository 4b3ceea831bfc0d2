import { handle } from '@/lib/server/http/handle'
import { importPractice } from '@/lib/server/work/set-up-practice'

export const POST = handle('importPractice', importPractice)
