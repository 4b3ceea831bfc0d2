import { handle } from '@/lib/server/http/handle'
import { submitGuess } from '@/lib/server/work/guesses'

export const PUT = handle('guess', submitGuess)
