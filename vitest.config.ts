import fs from 'node:fs'
import os from 'node:os'
import { defineConfig } from 'vitest/config'
import { QUICK_START } from './tests/support/flags.ts'

const files = fs
  .readdirSync('tests', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts'))
  .map((file) => `tests/${file.replaceAll('\\', '/')}`)
const hasMocks = (file: string): boolean => /\bvi\.(mock|doMock)\(/.test(fs.readFileSync(file, 'utf8'))

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // Loading the server's modules takes longer than most files' tests, so files share them unless they replace one.
    projects: [
      { extends: true, test: { name: 'shared', include: files.filter((file) => !hasMocks(file)), isolate: false } },
      { extends: true, test: { name: 'mocked', include: files.filter(hasMocks) } },
    ],
    execArgv: QUICK_START,
    setupFiles: ['tests/support/seed.ts'],
    // Vitest would leave a core idle, which on two is half the machine.
    maxWorkers: Math.min(os.availableParallelism(), 4),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
