// Only one thread can open the embedded database, so a job's Prisma client sends its statements to the main thread.
import type { PrismaPg } from '@prisma/adapter-pg'

type Adapter = Awaited<ReturnType<PrismaPg['connect']>>
type Transaction = Awaited<ReturnType<Adapter['startTransaction']>>
type Statement = Parameters<Adapter['queryRaw']>[0]
type Isolation = Parameters<Adapter['startTransaction']>[0]

/** A transaction goes by its number. */
export interface Loan {
  query: (statement: Statement, transaction?: number) => ReturnType<Adapter['queryRaw']>
  execute: (statement: Statement, transaction?: number) => Promise<number>
  begin: (isolation: Isolation) => Promise<number>
  release: (transaction: number) => Promise<void>
}

/** `recall` rolls back what a job that died has left open. */
export function lend(adapter: Adapter): { loan: Loan; recall: () => Promise<void> } {
  const open = new Map<number, Promise<Transaction>>()
  let begun = 0
  const within = async (id?: number): Promise<Adapter | Transaction> => (id ? open.get(id)! : adapter)
  const loan: Loan = {
    query: async (statement, id) => (await within(id)).queryRaw(statement),
    execute: async (statement, id) => (await within(id)).executeRaw(statement),
    async begin(isolation) {
      const id = ++begun
      await open.set(id, adapter.startTransaction(isolation)).get(id)
      return id
    },
    // Prisma has sent COMMIT or ROLLBACK by now, and either method only gives the connection back.
    async release(id) {
      const transaction = await open.get(id)
      if (open.delete(id)) await transaction!.rollback()
    },
  }
  const rollBack = (id: number): Promise<unknown> =>
    loan.execute({ sql: 'ROLLBACK', args: [], argTypes: [] }, id).finally(() => loan.release(id))
  return { loan, recall: async () => void (await Promise.allSettled(Array.from(open.keys(), rollBack))) }
}

/** Prisma knows a driver's error by its name, which does not survive the crossing. */
function renamed(error: Error): never {
  throw error.cause ? Object.assign(error, { name: 'DriverAdapterError' }) : error
}

export function borrow(loan: () => Loan, schemaName: string): PrismaPg {
  const about = { provider: 'postgres', adapterName: 'secondread' }
  const statements = (id?: number): object => ({
    ...about,
    queryRaw: (statement: Statement) => loan().query(statement, id).catch(renamed),
    executeRaw: (statement: Statement) => loan().execute(statement, id).catch(renamed),
  })
  async function startTransaction(isolation: Isolation): Promise<object> {
    const id = await loan().begin(isolation).catch(renamed)
    const release = (): Promise<void> => loan().release(id)
    return { ...statements(id), options: { usePhantomQuery: false }, commit: release, rollback: release }
  }
  const getConnectionInfo = (): object => ({ schemaName, supportsRelationJoins: true })
  const adapter = { ...statements(), startTransaction, getConnectionInfo, dispose: async () => undefined }
  return { ...about, connect: async () => adapter } as unknown as PrismaPg
}
