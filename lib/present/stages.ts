import { listOf, plural } from './wording'

export type Move = 'finish' | 'unblind'

interface Cost {
  answers: { left: number; needing_you: number; held_by_others: number }
  /** With `at_most`, it counts the answers that they reviewed, disputed or not. */
  disputes: { needing_you: number; at_most: boolean }
}

export const MOVE_EFFECTS: Record<Move, string> = {
  finish:
    'Your reviews become final, and you are handed no more unless the owner asks for more labels. You can then see agreement, and settle any disputes on your own answers.',
  unblind:
    'You will see the results, and the system and labels of every answer that is up for review. You can then neither review nor resolve any of those, and releases will say when you were unblinded.',
}

/** What is lost if this person moves on. `unsaved` counts the changes that only their browser has. */
export function moveCosts(move: Move, { answers, disputes }: Cost, unsaved = 0): string[] {
  const lost = move === 'unblind' ? disputes.needing_you : 0
  return [
    unsaved &&
      `This browser has ${plural(unsaved, 'change')} to your labels that ${unsaved === 1 ? 'is' : 'are'} not saved, perhaps in another tab. Save first, or ${unsaved === 1 ? 'it' : 'they'} will not count.`,
    answers.needing_you &&
      `${plural(answers.needing_you, 'answer')} could not be completed by anyone else in the study, and would need a new reviewer.`,
    answers.left &&
      !answers.needing_you &&
      `You could still review ${plural(answers.left, 'answer')}, and would leave ${answers.left === 1 ? 'it' : 'them'} to others.`,
    answers.held_by_others &&
      `Others hold ${plural(answers.held_by_others, 'answer')} that they may give back. You could no longer take ${answers.held_by_others === 1 ? 'it' : 'them'} over.`,
    lost &&
      (disputes.at_most
        ? `Nobody else could settle a dispute on ${plural(lost, 'answer')} that you reviewed. Finish reviewing and settle them first, or you will have to invite an adjudicator.`
        : `${plural(lost, 'dispute')} could not be settled by anyone else in the study, and would need an adjudicator.`),
  ].filter((cost) => typeof cost === 'string')
}

/** Who could do the work of a new round, on answers that it brings or on those that the study has. */
export function describeRound(reviewers: { name: string; unblinded: boolean }[], of: 'new' | 'present'): string {
  const names = (isBarred: boolean): string[] =>
    reviewers.filter(({ unblinded }) => (unblinded && of === 'present') === isBarred).map(({ name }) => name)
  const [able, barred] = [names(false), names(true)]
  return [
    'This opens a new round of review.',
    able.length
      ? `${listOf(able)} could do the work${of === 'present' ? ', each on answers that they have not reviewed or must label again' : ''}.`
      : 'The study has no reviewer who could do the work, so you will have to invite some.',
    barred.length && `${listOf(barred)} cannot review answers that they were unblinded to.`,
  ]
    .filter(Boolean)
    .join(' ')
}
