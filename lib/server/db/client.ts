import type { PrismaPg } from '@prisma/adapter-pg'
import { setDatabase, type About } from './database'
import { PrismaClient } from './generated/client'

const MINUTE = 60_000

export function installClient(driver: PrismaPg, about: About): void {
  // The embedded database has one connection, so a request may have to wait out a whole amendment or backup.
  const transactionOptions = { maxWait: 10 * MINUTE, timeout: 60 * MINUTE }
  setDatabase({ client: new PrismaClient({ adapter: driver, transactionOptions }), driver, ...about })
}
