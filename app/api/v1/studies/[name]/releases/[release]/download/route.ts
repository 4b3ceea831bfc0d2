import { handle } from '@/lib/server/http/handle'
import { downloadRelease } from '@/lib/server/publish/frozen-release'

export const POST = handle('downloadRelease', downloadRelease)
