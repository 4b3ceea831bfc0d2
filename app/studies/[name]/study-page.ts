import { notFound } from 'next/navigation'
import { cache } from 'react'
import { readQuery } from '@/app/query'
import type { WorkProps } from '@/components/work/workbench'
import { can, type Permission } from '@/lib/domain/permissions'
import { load, requirePerson } from '@/lib/server/http/page'
import { storageKeyOf } from '@/lib/server/people/session-cookie'
import { readHeader, type StudyHeader } from '@/lib/server/views/read-header'

const headerOf = cache((name: string) => load(readHeader, name))

export async function requireStudy(
  params: Promise<{ name: string }>,
  permission: Permission = 'visit',
): Promise<StudyHeader> {
  const header = await headerOf((await params).name)
  return can(header.roles, permission) ? header : notFound()
}

export async function seatIn(study: string): Promise<WorkProps['seat']> {
  const person = await requirePerson()
  return { study, accountId: person.account.id, storageKey: storageKeyOf(person) }
}

export async function workProps(
  { params, searchParams }: PageProps<'/studies/[name]/review' | '/studies/[name]/adjudicate'>,
  permission: Permission,
): Promise<WorkProps> {
  const { name, title, guidelines } = await requireStudy(params, permission)
  const { query } = await readQuery(searchParams)
  return {
    study: { name, title, guidelines },
    seat: await seatIn(name),
    open: query.open,
  }
}
