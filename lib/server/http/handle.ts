import { STATUS_CODES } from 'node:http'
import { PassThrough, Readable } from 'node:stream'
import { PROGRESS_TYPE, type RouteName } from '../../contracts/paths'
import {
  file,
  ROUTES,
  type Download,
  type Input,
  type ProblemDetails,
  type Reply,
  type Route,
} from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { withProgress } from '../jobs/progress'
import { log } from '../log'
import { authenticate } from './authenticate'
import type { Incoming } from './incoming'
import { readInput } from './read-input'
import { refusalFor } from './refusal'

export const PRIVATE = { 'cache-control': 'no-store' }

export function problemResponse(error: unknown, route: string): Response {
  const { status, kind, message, errors } = refusalFor(error, route)
  const body: ProblemDetails = {
    type: 'about:blank',
    title: STATUS_CODES[status]!,
    status,
    detail: message,
    code: kind,
    errors: errors.length ? errors : undefined,
  }
  const challenge: Record<string, string> = status === 401 ? { 'www-authenticate': 'Bearer' } : {}
  return Response.json(body, {
    status,
    headers: { ...PRIVATE, ...challenge, 'content-type': 'application/problem+json' },
  })
}

const MEDIA_TYPES: Record<string, string> = {
  png: 'image/png',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  gif: 'image/gif',
  zip: 'application/zip',
  csv: 'text/csv; charset=utf-8',
  md: 'text/markdown; charset=utf-8',
  jsonl: 'application/jsonl',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
}

function fileResponse({ filename, body }: Download): Response {
  const headers = {
    ...PRIVATE,
    'content-type': MEDIA_TYPES[filename.split('.').at(-1)!]!,
    'content-disposition': `attachment; filename="${filename}"`,
  }
  return new Response(Readable.toWeb(Readable.from(body, { objectMode: false })) as ReadableStream, { headers })
}

/** The work goes on if the caller leaves, as it would without the progress. */
function progressResponse(work: () => Promise<unknown>, route: string): Response {
  const lines = new PassThrough()
  const write = (line: object): boolean => lines.write(`${JSON.stringify(line)}\n`)
  void withProgress((step) => write({ step }), work)
    .then(
      (reply) => write({ reply }),
      async (error: unknown) => write({ problem: await problemResponse(error, route).json() }),
    )
    .finally(() => lines.end())
  return new Response(Readable.toWeb(lines) as ReadableStream, {
    headers: { 'cache-control': 'no-store, no-transform', 'content-type': PROGRESS_TYPE },
  })
}

type Handler = (request: Request, context: { params: Promise<object> }) => Promise<Response>
type Outcome<R extends RouteName> = string extends keyof Reply<R> ? void : Reply<R>

export type Operation<R extends RouteName> = (actor: Person, input: Input<R>) => Promise<Outcome<R>>

/** Authenticates and parses. Gives the way to operate, which replies with only the fields that the contract lists. */
export async function accept<R extends RouteName>(
  name: R,
  operation: Operation<R>,
  request: Incoming,
  params: object,
): Promise<() => Promise<unknown>> {
  const route: Route = ROUTES[name]
  const actor = await authenticate(request)
  const input = { ...(await readInput(request, route)), ...params } as Input<R>
  const isReading = request.method === 'GET' || (route.reply === file && !('unblind' in input && input.unblind))
  if (actor.limits?.readOnly && !isReading) throw new Problem('forbidden', 'This token can only read.')
  return async () => {
    const outcome = await operation(actor, input)
    return route.reply === file ? outcome : route.reply.parse(outcome ?? {})
  }
}

export const logRequest = (route: RouteName, status: number, began: number): void =>
  log.debug({ route, status, ms: Math.round(performance.now() - began) }, 'A request')

/** Binds a route to its operation. */
export function handle<R extends RouteName>(name: R, operation: Operation<R>): Handler {
  const respond: Handler = async (request, { params }) => {
    const reply = await accept(name, operation, request, await params)
    if (ROUTES[name].reply === file) return fileResponse((await reply()) as Download)
    return request.headers.get('accept') === PROGRESS_TYPE
      ? progressResponse(reply, name)
      : Response.json(await reply(), { headers: PRIVATE })
  }
  return async (request, context) => {
    const began = performance.now()
    const response = await respond(request, context).catch((error: unknown) => problemResponse(error, name))
    logRequest(name, response.status, began)
    return response
  }
}
