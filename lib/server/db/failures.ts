import { Problem } from '../../domain/problem'

interface DriverFault {
  kind?: string
  originalCode?: string
}

interface Failure extends Error {
  code?: string
  cause?: DriverFault
  meta?: { driverAdapterError?: { cause?: DriverFault } }
}

const faultOf = (error: Failure): DriverFault | undefined => error.meta?.driverAdapterError?.cause ?? error.cause

/** PostgreSQL's or the operating system's code for what went wrong. */
export const codeOf = (error: unknown): string | undefined =>
  faultOf(error as Failure)?.originalCode ?? faultOf(error as Failure)?.kind ?? (error as Failure).code

const NO_SPACE = /^(53100|ENOSPC|EDQUOT)$/
const DISK_FAULT = /^(58030|EIO)$/
const NO_CONNECTION = /^(08...|57P0[1-3]|53300|ECONN\w+|EPIPE|DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/
// node-postgres gives these no code.
const LOST =
  /^Connection terminated|^Client has encountered a connection error|^timeout exceeded when trying to connect/m

/** Turns a failure that whoever runs the server can put right into a problem that says so. Leaves any other as it is. */
export function explained(error: unknown): unknown {
  if (!(error instanceof Error)) return error
  const code = codeOf(error) ?? ''
  if (NO_SPACE.test(code))
    return new Problem('unavailable', 'The disk is full, so this could not be done. Try again once there is space.')
  if (DISK_FAULT.test(code))
    return new Problem('unavailable', 'The disk reported an error, so this may not be saved. Check it, and try again.')
  if (code === '42501')
    return new Problem(
      'unavailable',
      'The database’s role may not do this. Grant it every table and sequence of the schema.',
    )
  if (NO_CONNECTION.test(code) || LOST.test(error.message))
    return new Problem('unavailable', 'The database cannot be reached. Try again in a moment.')
  return error
}
