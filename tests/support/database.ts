import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import pg from 'pg'
import { createHash, randomUUID } from 'node:crypto'

export const ON_POSTGRES = !!process.env.TEST_DATABASE_URL

/** More histories in which nobody acts at once find nothing on PostgreSQL that they would not on the embedded database. */
export const histories = (count) => (ON_POSTGRES ? Math.ceil(count / 8) : count)

export const temporaryFolder = () => fs.mkdtempSync(path.join(os.tmpdir(), 'secondread-test-'))

export async function administer(statement, url = process.env.TEST_DATABASE_URL) {
  const client = new pg.Client(url)
  await client.connect()
  return (await client.query(statement).finally(() => client.end())).rows
}

/** Making an embedded database takes seconds, so one is made for each version of PGlite and of the migrations, and copied. */
async function template(hasTables) {
  const { version } = JSON.parse(fs.readFileSync('node_modules/@electric-sql/pglite/package.json', 'utf8'))
  const { migrate, readMigrations } = await import('../../lib/server/db/migrate')
  const tables = hasTables
    ? createHash('sha256')
        .update(JSON.stringify(readMigrations('.')))
        .digest('hex')
    : 'blank'
  const folder = `node_modules/.cache/secondread/pglite-${version}-${tables}`
  if (fs.existsSync(folder)) return folder
  const draft = `${folder}-${randomUUID()}`
  if (hasTables) fs.cpSync(await template(false), draft, { recursive: true })
  else fs.mkdirSync(draft, { recursive: true })
  const { pool, close } = await (await import('../../lib/server/db/embedded')).openEmbedded(draft)
  if (hasTables) await migrate(pool, '.', 'public')
  await close()
  // Another worker may have been quicker.
  await fs.promises.rename(draft, folder).catch(() => fs.rmSync(draft, { recursive: true }))
  return folder
}

/** An empty database: on PostgreSQL where TEST_DATABASE_URL is set, and otherwise embedded. */
export async function emptyDatabase({ hasTables = !process.env.TEST_PROGRAM } = {}) {
  if (!ON_POSTGRES) {
    const folder = temporaryFolder()
    fs.cpSync(await template(hasTables), folder, { recursive: true })
    return {
      location: { folder },
      env: { SECONDREAD_DATA: folder, DATABASE_URL: '' },
      drop: () => fs.rmSync(folder, { recursive: true }),
    }
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`
  await administer(`CREATE DATABASE ${name}`)
  const { href: url } = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name })
  return { location: { url }, env: { DATABASE_URL: url }, drop: () => administer(`DROP DATABASE ${name} WITH (FORCE)`) }
}
