import { handle } from '@/lib/server/http/handle'
import { importUpload } from '@/lib/server/intake/uploads'

export const POST = handle('import', importUpload)
