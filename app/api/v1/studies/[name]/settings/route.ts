import { saveSettings } from '@/lib/server/amend/settings'
import { handle } from '@/lib/server/http/handle'

export const PUT = handle('saveSettings', saveSettings)
