/**
 * A test's process ends long before optimising PostgreSQL's and Prisma's WebAssembly would repay its cost. With every core
 * busy, collecting garbage on more threads only adds to the work.
 */
export const QUICK_START = [
  '--liftoff-only',
  '--single-threaded-gc',
  '--min-semi-space-size=16',
  '--max-semi-space-size=64',
]

/** Nor does optimising JavaScript pay, in a command or a server that one test starts. */
export const PROGRAM_FLAGS = [...QUICK_START, '--no-opt']
