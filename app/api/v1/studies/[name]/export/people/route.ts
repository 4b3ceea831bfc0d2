import { handle } from '@/lib/server/http/handle'
import { exportPeople } from '@/lib/server/publish/export-people'

export const POST = handle('exportPeople', exportPeople)
