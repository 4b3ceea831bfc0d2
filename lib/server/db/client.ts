import { AsyncLocalStorage } from 'node:async_hooks'
import type { PrismaPg } from '@prisma/adapter-pg'
import { setDatabase, type About, type Db } from './database'
import { PrismaClient } from './generated/client'
import { connectionThrough, inTurn, type Connection } from './statements'

const MINUTE = 60_000
// The embedded database has one connection, so a request may have to wait out a whole amendment or backup.
const transactionOptions = { maxWait: 10 * MINUTE, timeout: 60 * MINUTE }

/** Makes the client, and keeps track of the connection that each of its transactions is on. */
export function installClient(driver: PrismaPg, about: About): void {
  const opening = new AsyncLocalStorage<{ connection?: Connection }>()
  const connections = new WeakMap<Db, Connection>()
  const pool = driver.connect()
  async function connect(): typeof pool {
    const adapter = await driver.connect()
    const begin = adapter.startTransaction.bind(adapter)
    adapter.startTransaction = async (isolation) => {
      // Prisma opens some of its own, for a write that takes several statements.
      const slot = opening.getStore()
      const connection = await begin(isolation)
      Object.assign(connection, inTurn(connection))
      if (slot) slot.connection ??= connection
      return connection
    }
    return adapter
  }
  const watched: PrismaPg = Object.assign(Object.create(driver), { connect })
  const client = new PrismaClient({ adapter: watched, transactionOptions })
  const transaction = client.$transaction.bind(client)
  function tracked<T>(work: (tx: Db) => Promise<T>, options?: object): Promise<T> {
    const slot: { connection?: Connection } = {}
    async function within(tx: Db): Promise<T> {
      connections.set(tx, slot.connection!)
      return work(tx).finally(() => connections.delete(tx))
    }
    return opening.run(slot, () => transaction(within, options))
  }
  Object.assign(client, { $transaction: tracked })
  connections.set(
    client,
    connectionThrough(async (use) => use(await pool)),
  )
  setDatabase({ client, driver: watched, connections, ...about })
}
