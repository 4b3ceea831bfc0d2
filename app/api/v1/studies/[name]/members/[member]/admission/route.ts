import { handle } from '@/lib/server/http/handle'
import { admit } from '@/lib/server/work/set-up-practice'

export const POST = handle('admit', admit)
