// The embedded database has one connection, so a long transaction holds everyone up. To read it as it stood at one moment
// in many short statements, triggers keep each row as it was before its first change, in a schema that lasts as long as
// the reading.
import { randomBytes } from 'node:crypto'
import { groupBy } from '../../domain/collections'
import { db, query, sql, type Table } from './database'

const PREFIX = 'still_'

/** For what a killed process has left. */
export const DROP_STILL_VIEWS = `DO $$ DECLARE one text; BEGIN
  FOR one IN SELECT nspname FROM pg_namespace WHERE starts_with(nspname, '${PREFIX}') LOOP
    EXECUTE format('DROP SCHEMA %I CASCADE', one);
  END LOOP; END $$`

/** Gives a table's rows as JSON, so many at a time. */
export type Batches = (table: Table, size: number) => AsyncIterable<string[]>

interface KeyColumn {
  table: Table
  name: string
  type: string
}

const KEY_COLUMNS = sql`SELECT c.relname::text AS table, quote_ident(a.attname) AS name, format_type(a.atttypid, NULL) AS type
  FROM pg_index i JOIN pg_class c ON c.oid = i.indrelid, unnest(i.indkey) WITH ORDINALITY key(number, at), pg_attribute a
  WHERE i.indisprimary AND c.relnamespace = current_schema()::regnamespace AND a.attrelid = c.oid AND a.attnum = key.number
  ORDER BY key.at`

const listed = (key: KeyColumn[], row = ''): string => key.map(({ name }) => row + name).join()

/** `was` is null for a row that did not exist. */
const keeping = (view: string, table: Table, key: KeyColumn[]): string[] => [
  `CREATE TABLE ${view}."${table}" (${key.map(({ name, type }) => `${name} ${type}`).join()}, was text, PRIMARY KEY (${listed(key)}))`,
  `CREATE FUNCTION ${view}."${table}"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
     IF TG_OP <> 'INSERT' THEN
       INSERT INTO ${view}."${table}" VALUES (${listed(key, 'OLD.')}, row_to_json(OLD)::text) ON CONFLICT DO NOTHING;
     END IF;
     IF TG_OP <> 'DELETE' THEN
       INSERT INTO ${view}."${table}" VALUES (${listed(key, 'NEW.')}) ON CONFLICT DO NOTHING;
     END IF;
     RETURN NULL;
   END $$`,
]

async function* batchesOf(view: string, table: Table, key: KeyColumn[], size: number): AsyncGenerator<string[]> {
  const [columns, kept] = [listed(key), `${view}."${table}"`]
  const first = `ORDER BY ${columns} LIMIT ${size}`
  for (let last: string[] = []; ;) {
    const isNext = last.length
      ? `(${columns}) > (${key.map(({ type }, at) => `$${at + 1}::text::${type}`).join()})`
      : 'true'
    const rows = await db().$queryRawUnsafe<{ json: string; place: string }[]>(
      `SELECT json, to_json(array[${key.map(({ name }) => `${name}::text`).join()}])::text AS place FROM (
         (SELECT ${columns}, row_to_json(t)::text AS json FROM "${table}" t WHERE ${isNext}
            AND NOT EXISTS (SELECT FROM ${kept} k WHERE (${listed(key, 'k.')}) = (${listed(key, 't.')}) OFFSET 0) ${first})
         UNION ALL (SELECT ${columns}, was FROM ${kept} WHERE ${isNext} AND was IS NOT NULL ${first})
       ) rows ${first}`,
      ...last,
    )
    if (rows.length > 0) yield rows.map(({ json }) => json)
    if (rows.length < size) return
    last = JSON.parse(rows.at(-1)!.place)
  }
}

/** Runs `read` on these tables as they are now, whatever is written meanwhile. */
export async function withStillView(tables: Table[], read: (batches: Batches) => Promise<void>): Promise<void> {
  const view = PREFIX + randomBytes(8).toString('hex')
  const keys = groupBy(await query<KeyColumn>(db(), KEY_COLUMNS), ({ table }) => table)
  const run = (statements: string[]): Promise<number> =>
    db().$executeRawUnsafe(`DO $all$ BEGIN ${statements.join(';')}; END $all$`)
  await run([`CREATE SCHEMA ${view}`])
  try {
    for (const table of tables) await run(keeping(view, table, keys.get(table)!))
    await run(
      tables.map(
        (table) =>
          `CREATE TRIGGER ${view} AFTER INSERT OR UPDATE OR DELETE ON "${table}" FOR EACH ROW EXECUTE FUNCTION ${view}."${table}"();
           ALTER TABLE "${table}" ENABLE ALWAYS TRIGGER ${view}`,
      ),
    )
    await read((table, size) => batchesOf(view, table, keys.get(table)!, size))
  } finally {
    await run([`DROP SCHEMA IF EXISTS ${view} CASCADE`])
  }
}
