import { handle } from '@/lib/server/http/handle'
import { createLink, listLinks } from '@/lib/server/people/crowd-links'

export const GET = handle('links', listLinks)
export const POST = handle('createLink', createLink)
