import { handle } from '@/lib/server/http/handle'
import { finishReviewing } from '@/lib/server/sight/moves'

export const POST = handle('finish', finishReviewing)
