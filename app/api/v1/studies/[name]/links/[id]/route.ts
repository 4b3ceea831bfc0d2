import { handle } from '@/lib/server/http/handle'
import { changeLink } from '@/lib/server/people/crowd-links'

export const PATCH = handle('changeLink', changeLink)
