import { openApiDocument } from '@/lib/contracts/openapi'

// Not a static route, which Next would cache by writing into the installed package.
let document: object | undefined

export const GET = (): Response => Response.json((document ??= openApiDocument()))
