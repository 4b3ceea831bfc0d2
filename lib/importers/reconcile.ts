import { indexBy, sameValue, unique } from '../domain/collections'
import type { Question } from '../domain/study'
import type { ParsedFolder } from '../folder/parse'
import type { Known, Row } from './intake'

export type Side = 'study' | 'files'

/** A field of a question on which the files and the study differ. */
export interface QuestionChange {
  id: string
  text: string
  field: string
  study: unknown
  files: unknown
  /** Whose stands after the import. */
  stands: Side
}

/**
 * A file that says what a question said before does not undo the edit. Version 0.1.0 kept no earlier rows, so there a
 * sheet of answers only fills in what is empty. Changes the folder's questions to what will stand.
 */
export function reconcileQuestions(
  folder: ParsedFolder,
  known: Known,
  inPassing: Set<string>,
  prefer: Side | undefined,
): QuestionChange[] {
  const stored = indexBy(known.questions, ({ id }) => id)
  return folder.questions.flatMap((question) => {
    const [given, before] = [question, stored.get(question.id)] as (Question & Row)[]
    if (!before || sameValue(before, given)) return []
    const earlier = (known.earlier.get(question.id) ?? []) as (Question & Row)[]
    const mayBeEdited = known.isOld && inPassing.has(question.id)
    return unique([...Object.keys(before), ...Object.keys(question)]).flatMap((field) => {
      const [study, files] = [before[field], given![field]]
      if (sameValue(study, files)) return []
      const isStale =
        earlier.some((row) => sameValue(row[field], files)) || (mayBeEdited && [study ?? []].flat().length > 0)
      const stands = prefer ?? (isStale ? 'study' : 'files')
      if (stands === 'study') given![field] = study
      if (given![field] === undefined) delete given![field]
      return { id: question.id, text: before.question, field, study, files, stands }
    })
  })
}
