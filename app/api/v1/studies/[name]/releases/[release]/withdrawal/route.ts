import { handle } from '@/lib/server/http/handle'
import { withdrawRelease } from '@/lib/server/publish/frozen-release'

export const POST = handle('withdrawRelease', withdrawRelease)
