import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { seedDemo } from '../../server/demo/seed-demo'
import { launch, type Listening } from '../launch'
import { PACKAGE_ROOT } from '../package-root'

export function demo(options: Listening): Promise<void> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'secondread-demo-'))
  const greet = async (): Promise<string[]> => [
    'Three sample studies, whose content and labels were made by a language model or a script. They are deleted when you stop.',
    ...(await seedDemo(path.join(PACKAGE_ROOT, 'examples'))).map(({ role, url }) => `  ${role.padEnd(12)} ${url}`),
  ]
  return launch({ folder }, options, greet, () => fs.rmSync(folder, { recursive: true, force: true }))
}
