// Finds a Chromium for the browser tests. Run by itself, it gets one if the machine has none.
import fs from 'node:fs'
import which from 'which'
import { chromium } from '@playwright/test'
import { spawnSync } from 'node:child_process'

// The shell has no windows, tabs or extensions to start, and takes about half the processor time.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

export const findChromium = (): string | undefined =>
  [...NAMES.map((name) => which.sync(name, { nothrow: true })), chromium.executablePath()].find(
    (path): path is string => !!path && fs.existsSync(path),
  )

const succeeds = (...[command, ...args]: string[]): boolean =>
  spawnSync(command!, args, { stdio: 'inherit', shell: process.platform === 'win32' }).status === 0

function installWithApt(): boolean {
  // Ubuntu's package of this name is only a stub for a snap.
  const isDebian = fs.existsSync('/etc/os-release') && /^ID=debian$/m.test(fs.readFileSync('/etc/os-release', 'utf8'))
  const apt = [
    ...(process.getuid?.() === 0 ? [] : ['sudo', '-n']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
  ]
  return isDebian && succeeds(...apt, 'update') && succeeds(...apt, 'install', '-y', 'chromium-headless-shell')
}

if (
  process.argv[1] === import.meta.filename &&
  !findChromium() &&
  !installWithApt() &&
  !succeeds('npx', 'playwright', 'install', '--no-shell', 'chromium')
) {
  console.error('Could not get a browser. Put Chromium on PATH and run the tests again.')
  process.exitCode = 1
}
