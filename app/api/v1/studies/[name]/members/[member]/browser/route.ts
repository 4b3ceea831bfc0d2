import { handle } from '@/lib/server/http/handle'
import { forgetBrowser } from '@/lib/server/people/crowd-links'

export const DELETE = handle('forgetBrowser', forgetBrowser)
