import { problemResponse } from '@/lib/server/http/handle'
import { notFound } from '@/lib/server/not-found'

const unknown = (): Response => problemResponse(notFound(), 'unknown')

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT }
