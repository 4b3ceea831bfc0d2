import os from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/seed.ts'],
    // Vitest would leave a core idle, which on two is half the machine.
    maxWorkers: Math.min(os.availableParallelism(), 4),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
