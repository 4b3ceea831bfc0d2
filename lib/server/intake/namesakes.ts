// Every study calls its first reviewer "reviewer-1". An export's pseudonyms are people of the study that wrote it.
import { ensure, groupBy } from '../../domain/collections'
import { eventsOfType } from '../../domain/events'
import { answerKey, type AnswerName } from '../../domain/study'
import type { ParsedFolder } from '../../folder/parse'
import type { StoredStudy } from '../store/stored-study'
import { peopleIn, renamePeople, type ByPeople } from './people-in'

type Row = Partial<AnswerName> & ByPeople & { via?: unknown }

const PSEUDONYM = /^reviewer-\d+$/

/** Two studies may have one name, but not the moment of their first import. */
export const originOf = ({ events }: ParsedFolder): string | undefined => eventsOfType(events, 'imported')[0]?.date

/**
 * Renames, in the folder's rows, each exported pseudonym that this study knows as someone else. Where it is not recorded
 * which study a name came from, it is the same person only if the rows are on an answer that they have labelled.
 */
export function tellNamesakesApart(stored: StoredStudy, folder: ParsedFolder, own: string | undefined): string[] {
  const origin = originOf(folder)
  if (origin === own || stored.members.size === 0) return []
  // A study that took in an export keeps its pseudonyms, so these may have come from here in the first place.
  const carries = eventsOfType(folder.events, 'imported').some(({ carries_history }) => carries_history)
  const labelled: Row[] = [...folder.reviews, ...folder.adjudications, ...folder.preferences]
  const rows = [...labelled, ...folder.retired.map(({ row }) => row as Row)]
  const exported = groupBy(
    rows.flatMap((row) => (row.via ? peopleIn(row).map((name) => ({ name, row })) : [])),
    ({ name }) => name,
  )
  const keys = new Map<number, Set<string>>()
  for (const { raw, set } of exported.size > 0 ? stored.answers : [])
    for (const id of [...set.reviews.map(({ memberId }) => memberId), ...set.resolutions.flatMap(({ by }) => by)])
      ensure(keys, id, () => new Set()).add(answerKey(raw))

  const members = [...stored.members.values()]
  const renamed = new Map<string, string>()
  for (const [name, theirs] of exported) {
    if (!PSEUDONYM.test(name)) continue
    const namesakes = members.filter(
      ({ importedName, pseudonym }) => (importedName ?? pseudonym) === name || importedName?.startsWith(`${name} (`),
    )
    const same = namesakes.find(({ id, linkedToId, importedName, importedFrom }) => {
      const from = importedName ? importedFrom : own
      if (origin && origin === from) return true
      const mayBeSame = !origin || !from || (carries && theirs.every(({ row }) => row.via === 'import'))
      return mayBeSame && theirs.some(({ row }) => keys.get(linkedToId ?? id)?.has(answerKey(row as AnswerName)))
    })
    const [study, nth] = [folder.study?.settings.name, namesakes.length + 1]
    const isFree = study && !namesakes.some(({ importedName }) => importedName === `${name} (${study})`)
    if (same) renamed.set(name, same.importedName ?? name)
    else if (namesakes.length > 0) renamed.set(name, `${name} (${isFree ? study : nth})`)
  }
  for (const row of renamed.size > 0 ? [...rows, ...folder.amendments] : [])
    renamePeople(row, (name) => renamed.get(name))
  return [...renamed.values()].filter((name) => !members.some((one) => (one.importedName ?? one.pseudonym) === name))
}
