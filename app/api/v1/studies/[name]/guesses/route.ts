import { handle } from '@/lib/server/http/handle'
import { takeGuesses } from '@/lib/server/work/guesses'

export const POST = handle('guesses', takeGuesses)
