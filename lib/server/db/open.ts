import { PrismaPg } from '@prisma/adapter-pg'
import pg from 'pg'
import { Problem } from '../../domain/problem'
import { log } from '../log'
import { installClient } from './client'
import { db, sql, statementName } from './database'
import { migrate } from './migrate'
import { discardStaged } from './staging'

/** A PostgreSQL server, or an embedded database in a folder whose lock the caller holds. */
export type Location = { url: string } | { folder: string }

const MINUTE = 60_000

/** Opens and migrates the database for this process. `root` is the package's folder. Gives the way to close it. */
export async function openDatabase(location: Location, root: string): Promise<() => Promise<void>> {
  const embedded = 'folder' in location ? await (await import('./embedded')).openEmbedded(location.folder) : undefined
  const pool =
    'url' in location
      ? new pg.Pool({ connectionString: location.url, max: 20, connectionTimeoutMillis: MINUTE })
      : embedded!.pool
  pool.on('error', (error) =>
    log.warn({ code: (error as NodeJS.ErrnoException).code }, 'An idle database connection failed'),
  )
  await pool.query('SELECT 1').catch((error: NodeJS.ErrnoException) => {
    throw new Problem('unavailable', `Could not connect to the database: ${error.message || error.code}`)
  })
  await migrate(pool, root)
  installClient(new PrismaPg(pool, { statementNameGenerator: statementName }), !!embedded)
  // No other process can be writing to it.
  if (embedded) await discardStaged(sql`true`)
  return async () => {
    await db().$disconnect()
    await pool.end()
    await embedded?.close()
  }
}
