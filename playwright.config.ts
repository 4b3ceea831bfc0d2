import os from 'node:os'
import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/chromium'

export default defineConfig({
  testDir: 'e2e',
  workers: Math.min(os.availableParallelism(), 4),
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    // No page lives long enough for optimising its scripts to pay.
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-gpu', '--disable-software-rasterizer', '--js-flags=--no-opt --no-maglev'],
    },
  },
})
