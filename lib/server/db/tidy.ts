import { database, db, query, sql } from './database'

/**
 * Gathers statistics on each table that has grown by a tenth, and on the embedded database vacuums it, since nothing else
 * does. A statement that was planned for a small table would otherwise go on scanning it.
 */
export async function tidy(): Promise<void> {
  const grown = await query<{ name: string }>(
    db(),
    sql`SELECT oid::regclass::text AS name FROM pg_class
        WHERE relkind = 'r' AND pg_has_role(relowner, 'USAGE') AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND pg_relation_size(oid) / 8192 > relpages * 1.1 + 2`,
  )
  for (const { name } of grown) await db().$executeRawUnsafe(`${database().isEmbedded ? 'VACUUM ' : ''}ANALYZE ${name}`)
}
