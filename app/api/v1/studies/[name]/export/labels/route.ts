import { handle } from '@/lib/server/http/handle'
import { exportLabels } from '@/lib/server/publish/export-labels'

export const POST = handle('exportLabels', exportLabels)
