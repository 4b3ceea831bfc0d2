import { build } from 'esbuild'
import { execSync } from 'node:child_process'
import fs from 'node:fs'

const run = (command: string): unknown =>
  execSync(command, {
    stdio: 'pipe',
    encoding: 'utf8',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' },
  })

run('prisma generate')

fs.rmSync('dist', { recursive: true, force: true })
await build({
  entryPoints: { secondread: 'lib/cli/main.ts', worker: 'lib/cli/worker.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These load native code or files of their own. The rest is bundled, which starts several times faster.
  external: [
    'next',
    '@electric-sql/pglite',
    '@prisma/*',
    'pg',
    'pino',
    '@node-rs/argon2',
    'fs-native-extensions',
    'tinypool',
  ],
  banner: {
    js: "import { createRequire as __requireFrom } from 'node:module'; const require = __requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
})
fs.chmodSync('dist/secondread.js', 0o755)
run('next build')
