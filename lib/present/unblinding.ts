import { count, plural } from './wording'

/** What seeing some answers' systems, or others' labels for them, would cost someone. */
export interface Exposure {
  /** Answers that they would be newly unblinded to. */
  answers: number
  /** Those of them that are still in review or in dispute. */
  forfeited: number
}

export function unblindingWarning({ answers, forfeited }: Exposure): string {
  const them = answers === 1 ? 'it' : 'them'
  const open = answers === 1 ? 'It is' : `${count(forfeited)} of them ${forfeited === 1 ? 'is' : 'are'}`
  return [
    `This unblinds you to ${plural(answers, 'answer')}: you will never be handed ${them} to review or resolve, and later releases will say so.`,
    forfeited ? `${open} not decided yet, and will need other people.` : `Nobody is waiting on you for ${them}.`,
  ].join(' ')
}
