import { handle } from '@/lib/server/http/handle'
import { downloadExport } from '@/lib/server/publish/export-study'

export const POST = handle('export', downloadExport)
