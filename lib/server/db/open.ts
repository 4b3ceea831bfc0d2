import { randomUUID } from 'node:crypto'
import { PrismaPg } from '@prisma/adapter-pg'
import { log } from '../log'
import { installClient } from './client'
import { db, sql, statementName } from './database'
import { explained } from './failures'
import { migrate } from './migrate'
import { openPostgres } from './postgres'
import { discardStaged } from './staging'

/** A PostgreSQL server, or an embedded database in a folder whose lock the caller holds. */
export type Location = { url: string } | { folder: string }

/** Opens and migrates the database for this process. `root` is the package's folder. Gives the way to close it. */
export async function openDatabase(location: Location, root: string): Promise<() => Promise<void>> {
  const embedded = 'folder' in location ? await (await import('./embedded')).openEmbedded(location.folder) : undefined
  const { pool, schema } = 'url' in location ? await openPostgres(location.url) : { ...embedded!, schema: 'public' }
  const close = embedded?.close ?? (() => pool.end())
  pool.on('error', (error) =>
    log.warn({ code: (error as NodeJS.ErrnoException).code }, 'An idle database connection failed'),
  )
  await migrate(pool, root, schema).catch(async (error: unknown) => {
    await close()
    throw explained(error)
  })
  installClient(new PrismaPg(pool, { schema, statementNameGenerator: statementName }), {
    isEmbedded: !!embedded,
    schema,
    build: `${process.env.SECONDREAD_BUILD ?? randomUUID()} ${process.versions.v8}`,
  })
  // No other process can be writing to it.
  if (embedded) await discardStaged(sql`true`)
  return async () => {
    await db().$disconnect()
    await close()
  }
}
