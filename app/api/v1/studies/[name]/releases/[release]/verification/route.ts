import { handle } from '@/lib/server/http/handle'
import { verifyRelease } from '@/lib/server/publish/frozen-release'

export const GET = handle('verifyRelease', verifyRelease)
