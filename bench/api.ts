import http from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { range } from '../tests/support/studies'
import { labelsFor } from './data'
import { timed } from './harness'

// Several times lighter than fetch, which matters where the client shares the server's cores.
const agent = new http.Agent({ keepAlive: true })

/** `token` may be a browser's headers instead. */
export const send = (url, method, token, body) =>
  new Promise((resolve, reject) =>
    http
      .request(
        url,
        {
          method,
          agent,
          headers: {
            ...(token.cookie ? token : { authorization: `Bearer ${token}` }),
            ...(method === 'DELETE' && { 'transfer-encoding': 'chunked' }),
          },
        },
        (response) =>
          json(response).then((reply) =>
            response.statusCode === 200 ? resolve(reply) : reject(new Error(reply.detail)),
          ),
      )
      .on('error', reject)
      .end(JSON.stringify(body)),
  )

const WORK = {
  review: { queue: 'queue', list: 'assignments', submit: 'review' },
  resolve: { queue: 'disputes', list: 'disputes', submit: 'resolution', more: { reason: 'Scripted.' } },
}

/** Gives the time of each submission, with the next answers in its reply. */
export async function work(kind, api, study, token, most) {
  const { queue, list, submit, more } = WORK[kind]
  let reply = await send(`${api}/studies/${study}/${queue}`, 'POST', token)
  const times = []
  while (times.length < most && reply[list][0]) {
    const [{ id, checks, proposal }] = reply[list]
    const body = { labels: proposal?.labels ?? labelsFor(checks), ...more }
    times.push(await timed(async () => (reply = await send(`${api}/${list}/${id}/${submit}`, 'PUT', token, body))))
  }
  return times
}

/** Requests a second, where each of `clients` gives the list of those that it made. */
export async function rate(clients, client) {
  let done = 0
  const ms = await timed(async () => (done = (await Promise.all(range(clients).map(client))).flat().length))
  return Math.round((done / ms) * 1000)
}

/** Times `action` while a reviewer revises a review ten times a second. Gives that reviewer's longest wait too. */
export async function whileReviewing(api, token, action) {
  const [{ id, checks }] = (await send(`${api}/studies/bench/queue`, 'POST', token)).assignments
  const waits = []
  let isDone = false
  const timing = timed(action).finally(() => (isDone = true))
  while (!isDone) {
    const body = { labels: labelsFor(checks), note: String(waits.length) }
    waits.push(await timed(() => send(`${api}/assignments/${id}/review`, 'PUT', token, body)))
    await setTimeout(100)
  }
  return { ms: await timing, longest: Math.max(...waits) }
}
