import { setSample } from '@/lib/server/amend/sample'
import { handle } from '@/lib/server/http/handle'

export const PUT = handle('setSample', setSample)
