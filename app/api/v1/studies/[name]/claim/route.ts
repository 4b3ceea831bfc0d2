import { handle } from '@/lib/server/http/handle'
import { claimStudy } from '@/lib/server/people/own-studies'

export const POST = handle('claimStudy', claimStudy)
