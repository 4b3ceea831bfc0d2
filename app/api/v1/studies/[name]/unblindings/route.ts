import { handle } from '@/lib/server/http/handle'
import { unblindSelf } from '@/lib/server/sight/moves'

export const POST = handle('unblind', unblindSelf)
