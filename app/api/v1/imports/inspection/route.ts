import { handle } from '@/lib/server/http/handle'
import { inspectUpload } from '@/lib/server/intake/uploads'

export const POST = handle('inspect', inspectUpload)
