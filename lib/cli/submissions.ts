// The two routes that reviewers call all evening are answered here. Going through Next would cost a quarter of each.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { PATHS } from '../contracts/paths'
import { accept, logRequest, PRIVATE, problemResponse, type Operation } from '../server/http/handle'
import { submitResolution } from '../server/work/submit-resolution'
import { submitReview } from '../server/work/submit-review'

type Name = 'review' | 'resolve'

const OPERATIONS: { [R in Name]: Operation<R> } = { review: submitReview, resolve: submitResolution }

const PATTERNS = (['review', 'resolve'] as const).map((name) => {
  const [method, path] = PATHS[name]
  return { name, pattern: new RegExp(`^${method} ${path.replace('{id}', '([^/]+)')}/?(?:\\?|$)`) }
})

const SAFE = { 'x-content-type-options': 'nosniff' }

async function answer<R extends Name>(
  name: R,
  id: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const began = performance.now()
  const headers = { get: (field: string): string | null => request.headers[field]?.toString() ?? null }
  // Giving up on a body that is too large must leave the connection for the refusal.
  const body = request.iterator({ destroyOnReturn: false })
  try {
    const reply = await accept(
      name,
      OPERATIONS[name],
      { method: request.method!, url: request.url!, headers, body },
      { id },
    )
    const json = JSON.stringify(await reply())
    response.writeHead(200, { ...PRIVATE, ...SAFE, 'content-type': 'application/json' }).end(json)
  } catch (error) {
    // The sender hung up before the body was whole.
    if (request.errored) return
    const refusal = problemResponse(error, name)
    response.writeHead(refusal.status, { ...Object.fromEntries(refusal.headers), ...SAFE }).end(await refusal.text())
    request.resume()
  }
  logRequest(name, response.statusCode, began)
}

/** Says whether the request is one of them. */
export function takeSubmission(request: IncomingMessage, response: ServerResponse): boolean {
  for (const { name, pattern } of PATTERNS) {
    const id = pattern.exec(`${request.method} ${request.url}`)?.[1]
    if (id) void answer(name, id, request, response)
    if (id) return true
  }
  return false
}
