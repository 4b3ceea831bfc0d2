// Servers and roles that are not set up as a new PostgreSQL's are. Each of these works in psql.
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { randomUUID } from 'node:crypto'
import { pipeline } from 'node:stream'
import tls from 'node:tls'
import selfsigned from 'selfsigned'
import { describe, expect, onTestFinished, test } from 'vitest'
import { administer, ON_POSTGRES } from '../support/database'
import { fresh, installation, review, send, setUp } from '../support/installation'
import { run, start } from '../support/program'

/** A new database, and a new role that may only connect to it. */
async function setting(statementsFor) {
  const { DATABASE_URL: own } = await installation()
  const role = `role_${randomUUID().slice(0, 8)}`
  await administer(`CREATE ROLE ${role} LOGIN PASSWORD 'secret'; REVOKE CREATE ON SCHEMA public FROM PUBLIC`, own)
  onTestFinished(() => administer(`DROP OWNED BY ${role} CASCADE; DROP ROLE ${role}`, own))

  await administer(statementsFor(role, new URL(own).pathname.slice(1)), own)
  const { href } = Object.assign(new URL(own), { username: role, password: 'secret' })
  return { own, role, env: { DATABASE_URL: href } }
}

/** Import, review, and freeze on another thread. Gives the release. */
async function wholeJob(env) {
  const server = await start(['serve'], env)
  try {
    const token = await setUp(env, 'owner')
    expect((await review(server, token, 2)).progress.done).toBe(2)
    const release = await send(server, token, 'POST', 'studies/trial/releases', { release: 'p1' })
    expect(release).toMatchObject({ release: 'p1' })
    return release
  } finally {
    await server.stop()
  }
}

const schemasIn = async (url) =>
  (await administer(`SELECT schemaname FROM pg_tables WHERE tablename = 'Study'`, url)).map((row) => row.schemaname)

/** Opens the database, and says what came of it. */
const outcomeAt = async (DATABASE_URL) => (await run(['account', 'reset', 'a@example.org'], { DATABASE_URL })).stderr
const OPENED = 'There is no such account.\n'

describe.runIf(ON_POSTGRES)('on PostgreSQL', () => {
  test('a time zone and a date style shift no time', async () => {
    const { own } = await setting(
      (_, name) =>
        `ALTER DATABASE ${name} SET timezone = 'Asia/Tokyo'; ALTER DATABASE ${name} SET datestyle = 'SQL, DMY'`,
    )
    const { frozen_at } = await wholeJob({ DATABASE_URL: own })
    const [{ idle }] = await administer(
      `SELECT extract(epoch FROM now() - "activeAt")::float AS idle FROM "Member"`,
      own,
    )
    for (const seconds of [(Date.now() - Date.parse(frozen_at)) / 1000, idle])
      expect(Math.abs(seconds)).toBeLessThan(1800)
  })

  test('a role with a schema of its own uses it', async () => {
    const { own, role, env } = await setting((role) => `CREATE SCHEMA AUTHORIZATION ${role}`)
    await wholeJob(env)
    expect(await schemasIn(own)).toEqual([role])
  })

  test('?schema= is made and used, beside another program’s tables', async () => {
    const { own } = await setting(() => 'CREATE TABLE "User" (id int)')
    expect(await outcomeAt(own)).toContain('another program’s tables')
    const env = { DATABASE_URL: `${own}?schema=Second Read` }
    expect((await run(['restore', 'tests/fixtures/0.1.0/backup'], env)).status).toBe(0)
    await wholeJob(env)
    expect(await schemasIn(own)).toEqual(['Second Read'])
  })

  test('a ?schema= that 0.1.0 ignored does not hide its studies', async () => {
    const { own } = await setting(() => fs.readFileSync('prisma/migrations/20270102113036_first/migration.sql', 'utf8'))
    expect(await outcomeAt(`${own}?schema=other`)).toContain('kept its data in the schema public')
  })

  test('a role that may not create is told so, and serves once the tables are there', async () => {
    const { own, role, env } = await setting(() => 'SELECT 1')
    expect(await outcomeAt(env.DATABASE_URL)).toMatch(/^This role may not set up.*\n$/)
    await outcomeAt(own)
    await administer(
      `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO ${role}; GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO ${role}`,
      own,
    )
    expect((await run(['restore', 'tests/fixtures/0.1.0/backup'], env)).status).toBe(0)
    await wholeJob(env)
  })

  test('sslmode means what it does in psql, under a private authority', async () => {
    const url = new URL((await installation()).DATABASE_URL)
    const target = { host: url.hostname, port: url.port || 5432 }
    const { private: key, cert } = await selfsigned.generate([{ name: 'commonName', value: 'elsewhere' }], {
      keySize: 2048,
      algorithm: 'sha256',
    })
    // It agrees to the 8 bytes that ask for TLS, and takes nothing else.
    const door = net.createServer((socket) =>
      socket.once('data', (request) => {
        if (request.length !== 8) return socket.destroy()
        socket.write('S')
        const secure = new tls.TLSSocket(socket, { isServer: true, key, cert })
        pipeline(secure, net.connect(target), secure, () => undefined)
      }),
    )
    await once(door.listen(0, '127.0.0.1'), 'listening')
    url.host = `127.0.0.1:${door.address().port}`
    const authority = fresh()
    fs.writeFileSync(authority, cert)
    for (const options of ['', 'sslmode=require', `sslmode=verify-ca&sslrootcert=${authority}`])
      expect(await outcomeAt(`${url}?${options}`), options).toBe(OPENED)
    expect(await outcomeAt(`${url}?sslmode=verify-full`)).toContain('sslrootcert')
    expect(await outcomeAt(`${url}?sslmode=requir`)).toContain('The modes are')
    door.close()
  })
})
