import type { IssuedLink } from '../contracts/fields'
import type { Table } from '../present/table'

/** Users' text must not be able to drive the terminal. */
const printable = (line: string): string => line.replace(/\p{Cc}/gu, ' ')
const block = (lines: string[]): string => lines.map((line) => `${printable(line)}\n`).join('')

export const print = (...lines: string[]): void => void process.stdout.write(block(lines))
export const warn = (...lines: string[]): void => void process.stderr.write(block(lines))
export const printJson = (value: unknown): void => void process.stdout.write(`${JSON.stringify(value, null, 2)}\n`)

export function tableLines({ head, rows }: Table): string[] {
  const widths = head.map((name, at) => rows.reduce((width, row) => Math.max(width, row[at]!.length), name.length))
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at]!))
      .join('  ')
      .trimEnd(),
  )
}

export function printLink(link: IssuedLink): void {
  print(link.url)
  warn(`Send this to ${link.email}. It works once, until ${link.expires_at.slice(0, 10)}.`)
  warnIfLocal(link)
}

export function warnIfLocal(link: { local_only: boolean }): void {
  if (link.local_only)
    warn(
      'It works only on this machine. To let others in, serve with --host 0.0.0.0 and set AUTH_URL to the address that they will use.',
    )
}

const QUIET_MS = 1500
let shownAt = performance.now()

/** Says nothing of quick work, and of slow work a line every so often. */
export function showProgress(step: string): void {
  if (performance.now() - shownAt < QUIET_MS) return
  shownAt = performance.now()
  warn(`${step}…`)
}
