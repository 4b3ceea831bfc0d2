import type { Route } from '../../contracts/routes'
import { LIMITS, mebibytes } from '../../domain/limits'
import { Problem } from '../../domain/problem'
import { requireValid } from '../../present/validation'
import type { Incoming } from './incoming'

async function readBody(request: Incoming, limit: number): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = (): Problem =>
    new Problem('too_large', `The request is larger than the limit of ${mebibytes(limit)}.`)
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge()
  const parts: Uint8Array[] = []
  let size = 0
  for await (const part of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += part.length) > limit) throw tooLarge()
    parts.push(part)
  }
  return Buffer.concat(parts)
}

async function readForm(request: Incoming): Promise<unknown> {
  const body = await readBody(request, LIMITS.uploadBytes)
  const form = await new Response(body, { headers: { 'content-type': request.headers.get('content-type') ?? '' } })
    .formData()
    .catch(() => {
      throw new Problem('invalid', 'Send the files as multipart/form-data, in fields called "files".')
    })
  return { ...Object.fromEntries([...form].filter(([, value]) => value !== '')), files: form.getAll('files') }
}

async function readJson(request: Incoming): Promise<unknown> {
  const body = await readBody(request, LIMITS.requestBytes)
  try {
    return body.length === 0 ? {} : JSON.parse(body.toString())
  } catch {
    throw new Problem('invalid', 'The body is not valid JSON.')
  }
}

export async function readInput(request: Incoming, route: Route): Promise<object> {
  const given =
    request.method === 'GET'
      ? Object.fromEntries(new URL(request.url).searchParams)
      : await (route.multipart ? readForm : readJson)(request)
  return requireValid(route.input, given, 'The request is not valid.')
}
