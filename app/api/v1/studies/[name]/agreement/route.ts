import { handle } from '@/lib/server/http/handle'
import { openAgreement } from '@/lib/server/views/read-agreement'

export const POST = handle('agreement', openAgreement)
