import type { Download, Input } from '../../contracts/routes'
import { imagesIn, isImagePath } from '../../domain/conversation'
import { can } from '../../domain/permissions'
import { sidesOf } from '../../domain/preferences/sides'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { notFound } from '../not-found'
import { loadImage } from '../store/images'
import { answersWithLabels } from '../store/practice-answers'
import type { MemberScope } from '../store/scope'

/** An owner reads every question. Anyone else reads those that they were handed, and the practice round's. */
async function mayRead(scope: MemberScope, path: string): Promise<boolean> {
  const { tx, member } = scope
  if (can(member.roles, 'manage')) return true
  const handed = await query<{ row: string; reading: string }>(
    tx,
    sql`SELECT q.row, t.reading FROM "Assignment" a JOIN "TwinSet" t ON t.id = a."twinSetId" JOIN "Question" q ON q.id = t."questionId"
        WHERE a."memberId" = ${member.id} AND (strpos(q.row, ${path}) > 0 OR strpos(t.reading, ${path}) > 0)`,
  )
  const names = (row: object): boolean => imagesIn(row).includes(path)
  if (handed.some(({ row, reading }) => names(JSON.parse(row)) || sidesOf(JSON.parse(reading)).some(names))) return true
  const practice = can(member.roles, 'review')
    ? await answersWithLabels(scope, {
        OR: [{ use: 'practice', removed: false }, { assignments: { some: { memberId: member.id } } }],
      })
    : []
  return practice.some(({ question, reading }) => names(question) || sidesOf(reading).some(names))
}

export async function readImage(actor: Person, { name, image }: Input<'image'>): Promise<Download> {
  const path = `media/${image}`
  const studyId = await readStudy(actor, name, 'visit', async (scope) => {
    if (!isImagePath(path) || !(await mayRead(scope, path))) throw notFound()
    return scope.study.id
  })
  const found = await loadImage(studyId, path)
  if (!found) throw notFound()
  return { filename: image, body: [found.content] }
}
