// Only one process may open an embedded database, so a command hands its work to the server that has it. The relay
// listens on loopback, and its secret is in the data folder: whoever can read that could read the database anyway.
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import v8 from 'node:v8'
import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { Problem } from '../domain/problem'
import { outcomeOf, valueIn } from '../server/jobs/outcome'
import type { ProgressListener } from '../server/jobs/progress'
import type { Operations } from './operations'

export interface Request {
  name: keyof Operations
  input: unknown
}

const relayFile = (folder: string): string => path.join(folder, 'relay.json')

/** Keeping the parts until the last has come would leave memory in fragments. Shared, it reaches a worker with no copy. */
async function bodyOf(request: http.IncomingMessage): Promise<Buffer> {
  const body = Buffer.from(new SharedArrayBuffer(Number(request.headers['content-length'])))
  let at = 0
  for await (const part of request as AsyncIterable<Buffer>) at += part.copy(body, at)
  return body
}

export async function startRelay(
  folder: string,
  run: (request: Request, onProgress: ProgressListener) => Promise<unknown>,
): Promise<() => void> {
  const secret = randomBytes(32).toString('hex')
  const server = http.createServer({ requestTimeout: 0 }, async (request, response) => {
    const given = Buffer.from(request.headers.authorization ?? '')
    if (given.length !== secret.length || !timingSafeEqual(given, Buffer.from(secret)))
      return void response.writeHead(401).end()
    // The reply is a line for each step, an empty line, and the outcome.
    response.writeHead(200, { 'x-relay': secret })
    const outcome = await outcomeOf(async () =>
      run(v8.deserialize(await bodyOf(request)), (step) => response.write(`${step}\n`)),
    )
    response.write('\n')
    response.end(v8.serialize(outcome))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const draft = `${relayFile(folder)}.new`
  fs.writeFileSync(draft, JSON.stringify({ port: (server.address() as AddressInfo).port, secret }), { mode: 0o600 })
  fs.renameSync(draft, relayFile(folder))
  return () => {
    forgetRelay(folder)
    server.close()
  }
}

/** Whoever takes the lock calls this first: a killed server leaves its file behind. */
export const forgetRelay = (folder: string): void => fs.rmSync(relayFile(folder), { force: true })

async function afterSteps(response: http.IncomingMessage, onProgress: ProgressListener): Promise<Buffer> {
  const parts: Buffer[] = []
  let line: Buffer | undefined = Buffer.alloc(0)
  for await (let part of response as AsyncIterable<Buffer>) {
    for (let end = part.indexOf('\n'); line && end >= 0; end = part.indexOf('\n')) {
      const step: string = Buffer.concat([line, part.subarray(0, end)]).toString()
      if (step) onProgress(step)
      ;[line, part] = [step ? Buffer.alloc(0) : undefined, part.subarray(end + 1)]
    }
    if (line) line = Buffer.concat([line, part])
    else parts.push(part)
  }
  return Buffer.concat(parts)
}

/** Gives nothing if no server is listening, which is so while one starts or another command has the folder. */
export async function sendToServer(
  folder: string,
  request: Request,
  onProgress: ProgressListener,
): Promise<{ value: unknown } | undefined> {
  let reply: Buffer
  try {
    const { port, secret } = JSON.parse(fs.readFileSync(relayFile(folder), 'utf8'))
    const sent = http
      .request({ host: '127.0.0.1', port, method: 'POST', headers: { authorization: secret }, agent: false })
      .end(v8.serialize(request))
    const [response] = (await once(sent, 'response')) as [http.IncomingMessage]
    if (response.headers['x-relay'] !== secret) return void response.resume()
    reply = await afterSteps(response, onProgress)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ECONNREFUSED') return undefined
    if (code !== 'ECONNRESET' && code !== 'EPIPE') throw error
    throw new Problem(
      'unavailable',
      'The server stopped before it had replied. The work is done whole or not at all: run the command again.',
    )
  }
  return { value: valueIn(v8.deserialize(reply)) }
}
