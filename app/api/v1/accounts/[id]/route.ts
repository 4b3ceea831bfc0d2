import { handle } from '@/lib/server/http/handle'
import { setAccount } from '@/lib/server/people/administer'

export const PATCH = handle('setAccount', setAccount)
