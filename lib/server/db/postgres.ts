// Connects to a PostgreSQL server as psql would, whatever its defaults.
import pg from 'pg'
import { Problem } from '../../domain/problem'
import { listOf } from '../../present/wording'

const MINUTE = 60_000

/** What each of libpq's modes tries, in order. `no-verify` is node-postgres's own. */
const SSL_MODES: Record<string, string[]> = {
  disable: ['disable'],
  allow: ['disable', 'require'],
  prefer: ['require', 'disable'],
  require: ['require'],
  'no-verify': ['require'],
  'verify-ca': ['verify-ca'],
  'verify-full': ['verify-full'],
}

function sslModesOf(options: URLSearchParams): string[] {
  const authority = options.get('sslrootcert') ?? process.env.PGSSLROOTCERT
  const isPrivate = !!authority && authority !== 'system'
  if (isPrivate) options.set('sslrootcert', authority)
  else options.delete('sslrootcert')
  const implied = authority || /^(true|1)$/.test(options.get('ssl') ?? '') ? 'verify-full' : 'prefer'
  const mode = options.get('sslmode') ?? (process.env.PGSSLMODE || implied)
  if (!Object.hasOwn(SSL_MODES, mode))
    throw new Problem(
      'invalid',
      `The database’s sslmode is "${mode}". The modes are ${listOf(Object.keys(SSL_MODES), 7)}.`,
    )
  // Anyone can get a certificate from a public authority, so there the name has to match too.
  return authority === 'system' || (mode === 'verify-ca' && !isPrivate) ? ['verify-full'] : SSL_MODES[mode]!
}

const hasNoTls = (error: Error): boolean => error.message.includes('does not support SSL')
const NOT_AUTHORISED = '28000'

/** Gives the connection, and the address that made it. */
async function connect(base: string, options: URLSearchParams): Promise<[pg.Client, string]> {
  let failure: NodeJS.ErrnoException | undefined
  for (const mode of sslModesOf(options)) {
    options.set('sslmode', mode)
    options.set('uselibpqcompat', 'true')
    const connectionString = `${base}?${options}`
    try {
      const client = new pg.Client({ connectionString, connectionTimeoutMillis: MINUTE })
      await client.connect()
      return [client, connectionString]
    } catch (error) {
      if (!failure || hasNoTls(failure)) failure = error as NodeJS.ErrnoException
      if (!hasNoTls(error as Error) && (error as NodeJS.ErrnoException).code !== NOT_AUTHORISED) break
    }
  }
  const advice = /CERT|_VERIFY_/.test(failure!.code ?? '') ? '. Name its authority’s file with sslrootcert.' : ''
  throw new Problem('unavailable', `Could not connect to the database: ${failure!.message || failure!.code}${advice}`)
}

/** The schema that was asked for, or else the first on the role's search path that has the tables, or else its first. */
async function schemaOf(client: pg.Client, asked: string | null): Promise<string> {
  const { rows } = await client.query<{ used: string | null; first: string | null; isOld: boolean }>(
    `SELECT (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = to_regclass('"TwinSet"')) AS used,
       current_schema() AS first, to_regclass('"User_email_key"') IS NOT NULL AS "isOld"`,
  )
  const { used, first, isOld } = rows[0]!
  // An empty installation would look like lost studies.
  if (asked && used && used !== asked && isOld)
    throw new Problem(
      'invalid',
      `Version 0.1.0 ignored ?schema=${asked}, and kept its data in the schema ${used}. Remove it from DATABASE_URL.`,
    )
  return asked || used || first || 'public'
}

export async function openPostgres(url: string): Promise<{ pool: pg.Pool; schema: string }> {
  const [base, ...rest] = url.split('?')
  const options = new URLSearchParams(rest.join('?'))
  const [client, connectionString] = await connect(base!, options)
  const schema = await schemaOf(client, options.get('schema')).finally(() => client.end())
  // Prisma reads every time as UTC, and writes it with no zone. A pooler would refuse these as start-up options.
  // Statements with a subquery for each row look costly enough to compile, which takes longer than running them.
  const session = `SET TIME ZONE 'UTC'; SET DateStyle = 'ISO'; SET default_transaction_isolation = 'read committed';
    SET jit = off; SET search_path = ${pg.escapeIdentifier(schema)}`
  const onConnect = (connection: pg.ClientBase): Promise<unknown> => connection.query(session)
  return { pool: new pg.Pool({ connectionString, max: 20, connectionTimeoutMillis: MINUTE, onConnect }), schema }
}
