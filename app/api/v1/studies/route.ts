import { handle } from '@/lib/server/http/handle'
import { listStudies } from '@/lib/server/people/own-studies'

export const GET = handle('studies', listStudies)
