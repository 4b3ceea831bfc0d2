import { handle } from '@/lib/server/http/handle'
import { readImage } from '@/lib/server/views/read-image'

export const GET = handle('image', readImage)
