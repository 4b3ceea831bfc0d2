import { handle } from '@/lib/server/http/handle'
import { inspectUpload } from '@/lib/server/imports/uploads'

export const POST = handle('inspect', inspectUpload)
