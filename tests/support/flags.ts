/** A test's process ends long before optimising PostgreSQL's and Prisma's WebAssembly would repay its cost. */
export const QUICK_START = ['--liftoff-only']
