import fs from 'node:fs/promises'
import { isUtf8 } from 'node:buffer'
import { ROUTES } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import { requireValid } from '../../present/validation'
import { plural } from '../../present/wording'
import { print, warn, warnIfLocal } from '../output'
import { runOperation } from '../run-operation'

interface Options {
  seats: string
  share?: string
  tags?: string[]
  code?: string
  practiceCode?: string
  noWorkCode?: string
  doneUrl?: string
  consent?: string
}

async function readConsent(file: string): Promise<string> {
  const bytes = await fs.readFile(file)
  if (!isUtf8(bytes)) throw new Problem('invalid', `${file} is not UTF-8 text. Save it as plain text, in UTF-8.`)
  return new TextDecoder().decode(bytes)
}

export async function createLink(name: string, options: Options): Promise<void> {
  const request = {
    seats: Number(options.seats),
    share: options.share === undefined ? undefined : Number(options.share),
    tags: options.tags,
    code: options.code,
    practice_code: options.practiceCode,
    no_work_code: options.noWorkCode,
    done_url: options.doneUrl,
    consent: options.consent && (await readConsent(options.consent)),
  }
  const input = requireValid(ROUTES.createLink.input, request, 'Check the options.')
  const link = await runOperation('createLink', { name, ...input })
  print(link.url)
  warn(
    `It has ${plural(link.seats, 'seat')}, for up to ${plural(link.share, 'review')} each.`,
    `Codes: ${link.code} for completing, ${link.practice_code} for failing practice, ${link.no_work_code} for finding no work.`,
  )
  warnIfLocal(link)
}

export async function closeLinks(name: string, { eraseIds }: { eraseIds?: boolean }): Promise<void> {
  const open = (await runOperation('listLinks', { name })).links.filter(({ closed }) => !closed)
  for (const { id } of open) await runOperation('changeLink', { name, id, closed: true })
  warn(`Closed ${plural(open.length, 'link')}. Those who have joined can go on.`)
  if (!eraseIds) return
  const { erased, kept } = await runOperation('eraseIds', { name })
  warn(`Erased ${plural(erased, 'id')}.${kept ? ` Kept ${plural(kept, 'id')} of people who are still at work.` : ''}`)
}
