import { ACCOUNT_HEADER, PATHS, PROGRESS_TYPE, type RouteName } from '../contracts/paths'
import type { ProblemDetails, Reply, Sent } from '../contracts/routes'

export class ApiError extends Error {
  constructor(
    /** 0 where the server was not reached. */
    readonly status: number,
    readonly code: string,
    message: string,
    readonly errors: string[] = [],
  ) {
    super(message)
  }
}

export interface CallOptions {
  accountId?: number
  /** Lets a small request finish after its tab has closed. */
  keepalive?: boolean
  signal?: AbortSignal
  /** Told what a long operation is doing. */
  onProgress?: (step: string) => void
}

const KEEPALIVE_CHARACTERS = 15_000
const unreachable = (): ApiError =>
  new ApiError(0, 'unreachable', 'The server cannot be reached. Check the connection and try again.')

const errorOf = ({ status, code, detail, errors }: ProblemDetails): ApiError =>
  new ApiError(status, code, detail, errors)

function formOf(fields: Record<string, unknown>): FormData {
  const form = new FormData()
  for (const [name, values] of Object.entries(fields))
    for (const value of [values].flat())
      if (value !== undefined) form.append(name, value instanceof File ? value : String(value))
  return form
}

/** A browser will not send a file that was saved again after it was chosen, and reports that as a network failure. */
async function changedAmong(files: unknown): Promise<ApiError | undefined> {
  for (const file of Array.isArray(files) ? (files as File[]) : [])
    if (
      !(await file
        .slice(0, 1)
        .arrayBuffer()
        .then(Boolean, () => false))
    )
      return new ApiError(422, 'invalid', `${file.name} has changed or moved since you chose it. Choose it again.`)
}

async function send(
  route: RouteName,
  input: object,
  { accountId, keepalive, signal, onProgress }: CallOptions,
): Promise<Response> {
  const [method, template] = PATHS[route]
  const fields: Record<string, unknown> = { ...input }
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = encodeURIComponent(String(fields[name]))
    delete fields[name]
    return value
  })
  const body = method === 'GET' ? undefined : Array.isArray(fields.files) ? formOf(fields) : JSON.stringify(fields)
  const isJson = typeof body === 'string'
  const response = await fetch(
    method === 'GET' ? `${path}?${new URLSearchParams(fields as Record<string, string>)}` : path,
    {
      method,
      body,
      signal,
      keepalive: keepalive && isJson && body.length < KEEPALIVE_CHARACTERS,
      headers: {
        ...(isJson && { 'content-type': 'application/json' }),
        ...(onProgress && { accept: PROGRESS_TYPE }),
        ...(accountId && { [ACCOUNT_HEADER]: String(accountId) }),
      },
    },
  ).catch(async () => Promise.reject((await changedAmong(fields.files)) ?? unreachable()))
  if (response.ok) return response
  // A proxy's or a hotel network's error page says nothing about the request itself.
  const problem: ProblemDetails | undefined = await response.json().catch(() => undefined)
  throw problem?.code ? errorOf(problem) : unreachable()
}

async function afterSteps(response: Response, onProgress: (step: string) => void): Promise<unknown> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader()
  for (let text = ''; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }))
    if (value === undefined) throw unreachable()
    const lines = (text + value).split('\n')
    text = lines.pop()!
    for (const { step, reply, problem } of lines.map((line) => JSON.parse(line))) {
      if (problem) throw errorOf(problem)
      if (reply) return reply
      onProgress(step)
    }
  }
}

export async function call<R extends RouteName>(
  route: R,
  input: Sent<R>,
  options: CallOptions = {},
): Promise<Reply<R>> {
  const response = await send(route, input, options)
  if (options.onProgress) return afterSteps(response, options.onProgress) as Promise<Reply<R>>
  return response.json().catch(() => Promise.reject(unreachable()))
}

export async function download<R extends RouteName>(route: R, input: Sent<R>): Promise<void> {
  const response = await send(route, input, {})
  const href = URL.createObjectURL(await response.blob())
  const filename = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1]
  Object.assign(document.createElement('a'), { href, download: filename }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
