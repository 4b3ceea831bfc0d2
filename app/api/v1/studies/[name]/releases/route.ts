import { handle } from '@/lib/server/http/handle'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { listReleases } from '@/lib/server/publish/list-releases'

export const GET = handle('releases', listReleases)
export const POST = handle('freeze', freezeRelease)
