import { squeezed, type Intake } from '../intake'
import type { TypedRow } from './records'

/** The question that a row names: by id, by its text, or both. `mayAdd` is false for rows that only refer to one. */
export function questionOf(
  { place, fields }: TypedRow,
  intake: Intake,
  mayAdd: boolean,
  wasKnown: boolean,
): string | undefined {
  const [id, text] = [fields.question_id, fields.question] as (string | undefined)[]
  if (text !== undefined && typeof text !== 'string') return intake.fault(place, 'question: must be text')
  const asked = { question: text ?? '' }
  const isSaid = (): boolean =>
    intake.isAsked(id!, asked) || squeezed(intake.questionOf(id!).question ?? '') === squeezed(text!)
  if (id !== undefined && text && mayAdd && !isSaid() && !(intake.isRepeat && intake.knows(id))) {
    if (intake.knows(id))
      return intake.fault(
        place,
        `question: "${id}" has another text elsewhere: “${intake.questionOf(id).question?.slice(0, 200)}”. If this is another question, give it another id. If it is the same, use one wording.`,
      )
    intake.describe(id, { question: text }, place)
  }
  if (id !== undefined) return id
  if (!text) return intake.fault(place, 'question: is missing')
  // Where there are questions already, one unknown word is a mistyped id, not a new question.
  const isId = intake.knows(text.trim()) || (wasKnown && !intake.idOf(asked) && /^[!-~]+$/.test(text.trim()))
  return isId || !(mayAdd || intake.idOf(asked)) ? text.trim() : intake.byText(asked, place)
}
