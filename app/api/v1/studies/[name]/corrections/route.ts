import { cancelSendBack, sendBack } from '@/lib/server/amend/corrections'
import { handle } from '@/lib/server/http/handle'

export const POST = handle('sendBack', sendBack)
export const DELETE = handle('cancelSendBack', cancelSendBack)
