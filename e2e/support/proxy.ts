import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import { pipeline } from 'node:stream'
import selfsigned from 'selfsigned'
import { ON_POSTGRES } from '../../tests/support/database'
import { start } from '../../tests/support/program'

const listen = async (server) => (await once(server.listen(0, '127.0.0.1'), 'listening'), server.address().port)

/** Serves as a team would: behind a TLS proxy, which on PostgreSQL sends requests to two servers in turn. */
export async function startBehindProxy(env) {
  const ports = []
  let turn = 0
  const { private: key, cert } = await selfsigned.generate([{ name: 'commonName', value: 'localhost' }], {
    keySize: 2048,
  })
  const proxy = https.createServer({ key, cert }, (request, response) => {
    const { method, url: path, headers } = request
    const port = ports[turn++ % ports.length]
    const onward = http.request({ host: '127.0.0.1', port, method, path, headers }, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => undefined),
    )
    pipeline(request, onward, () => undefined)
  })
  const url = `https://localhost:${await listen(proxy)}`
  const servers = []
  while (servers.length < (ON_POSTGRES ? 2 : 1)) {
    const probe = http.createServer()
    ports.push(await listen(probe))
    await once(probe.close(), 'close')
    servers.push(await start(['serve'], { ...env, AUTH_URL: url, SECONDREAD_LOG_REQUESTS: '1' }, ports.at(-1)))
  }
  return {
    url,
    output: () =>
      servers
        .map((server) => server.output())
        .toReversed()
        .join(''),
    async stop() {
      proxy.close().closeAllConnections()
      for (const server of servers) await server.stop()
    },
  }
}
