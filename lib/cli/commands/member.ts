import { tags as tagList } from '../../contracts/fields'
import type { Role } from '../../domain/permissions'
import { requireValid } from '../../present/validation'
import { addressOf } from '../arguments'
import { print, printLink, warn } from '../output'
import { runOperation } from '../run-operation'

export async function addMember(
  name: string,
  given: string,
  { role: roles, token, tags: named }: { role: Role[]; token?: boolean; tags?: string[] },
): Promise<void> {
  const [email, tags] = [addressOf(given), named && requireValid(tagList, named, 'Check --tags.')]
  if (token) print(await runOperation('addMemberWithToken', { name, email, roles, tags }))
  else printLink((await runOperation('invite', { name, emails: [email], roles, tags })).links[0]!)
}

export async function removeMember(name: string, given: string): Promise<void> {
  await runOperation('removeMember', { name, member: addressOf(given) })
  warn(`Removed ${given} from ${name}. What they submitted stays.`)
}
