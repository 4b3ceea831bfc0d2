import { handle } from '@/lib/server/http/handle'
import { openAgreement } from '@/lib/server/sight/read-agreement'

export const POST = handle('agreement', openAgreement)
