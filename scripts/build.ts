import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'
import { execSync } from 'node:child_process'
import { createHash } from 'node:crypto'

const run = (command: string): unknown =>
  execSync(command, {
    stdio: 'pipe',
    encoding: 'utf8',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' },
  })

const GENERATED = path.normalize('lib/server/db/generated')
const STAMP = '.next/cache/sources.sha256'

function hashOfSources(): string {
  const inFolders = ['app', 'components', 'lib', 'prisma', 'public', 'scripts'].flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => path.join(folder, file)),
  )
  const settings = fs.readdirSync('.').filter((file) => /\.json$|\.config\.\w+$/.test(file))
  const hash = createHash('sha256').update(process.cwd())
  for (const file of [...inFolders, ...settings].sort())
    if (!file.startsWith(GENERATED) && fs.statSync(file).isFile())
      hash.update(`\0${file}\0`).update(fs.readFileSync(file))
  return hash.digest('hex')
}

// Installing, testing and packing each ask for a build.
const sources = hashOfSources()
const isBuilt = [STAMP, GENERATED, 'dist/secondread.js', '.next/BUILD_ID'].every((file) => fs.existsSync(file))
if (isBuilt && fs.readFileSync(STAMP, 'utf8') === sources) process.exit()
fs.rmSync(STAMP, { force: true })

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
  define: { 'process.env.SECONDREAD_BUILD': JSON.stringify(sources) },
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
fs.writeFileSync(STAMP, sources)
