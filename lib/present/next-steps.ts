import type { Route } from '../domain/allocation/routing'
import { plural } from './wording'

export interface OwnWork {
  mayReview: boolean
  isReviewing: boolean
  reviewed: number
  reviewsLeft: number
  disputesLeft: number
  /** Disputes that they will settle by consensus, once the other reviewer has replied. */
  disputesWaiting: number
}

export interface StudyState {
  answers: number
  reviewsWanted: number
  /** Answers that the present reviewers cannot finish between them. */
  stranded: number
  /** Someone has recused from an answer, or been unblinded to one. */
  hasGivenUp: boolean
  disputes: Record<Route, number>
  /** Questions that have no facts, counted only until review begins. */
  withoutFacts: number
  doubtfulWords: number
  flags: number
  invitations: number
}

export interface Step {
  title: string
  detail: string
  /** `page` is a path under the study's. */
  action?: { label: string; page: string }
}

const step = (title: string, detail: string, label?: string, page = ''): Step => ({
  title,
  detail,
  action: label ? { label, page } : undefined,
})

function ownSteps(own: OwnWork): Step[] {
  const steps: Step[] = []
  if (own.isReviewing && own.reviewsLeft)
    steps.push(
      step(
        `${plural(own.reviewsLeft, 'answer')} to review`,
        'Stop whenever you like: each review is saved as you go.',
        'Review',
        '/review',
      ),
    )
  if (own.disputesLeft)
    steps.push(
      step(
        `${plural(own.disputesLeft, 'dispute')} for you to resolve`,
        'Safety and critical facts come first.',
        'Resolve',
        '/adjudicate',
      ),
    )
  return steps
}

function ownerSteps(own: OwnWork, study: StudyState): { first: Step[]; then: Step[] } {
  const { disputes } = study
  const first: Step[] = []
  const then: Step[] = []
  if (study.answers === 0)
    first.push(step('Import answers', 'The study has nothing to review yet.', 'Import', '/import'))
  if (study.withoutFacts)
    first.push(
      step(
        `${plural(study.withoutFacts, 'question has', 'questions have')} no facts`,
        'Recall and critical coverage are scored on facts. Add them before review begins, or go on without.',
        'Write facts',
        '/questions',
      ),
    )
  if (study.doubtfulWords && study.reviewsWanted)
    first.push(
      step(
        `Decide ${plural(study.doubtfulWords, 'doubtful word')}`,
        'They may be systems’ names. An answer’s text is fixed once it is handed out.',
        'Decide',
        '#masks',
      ),
    )
  if (study.stranded) {
    const pending = study.invitations
      ? ` ${plural(study.invitations, 'invitation is', 'invitations are')} not accepted yet.`
      : ''
    then.push(
      step(
        'Invite reviewers',
        `${plural(study.stranded, 'answer needs', 'answers need')} more people than the study has${study.hasGivenUp ? ', counting out those who recused or were unblinded' : ''}.${pending}`,
        'Invite',
        '/people',
      ),
    )
    if (!own.isReviewing && own.reviewsLeft)
      then.push(
        step(
          'Or review some yourself',
          'You will be as blind as anyone else, and the release will say so if you imported or downloaded the files.',
          'Review',
          '/review',
        ),
      )
  }
  if (disputes.third_person)
    then.push(
      step(
        'Invite a third person',
        `${plural(disputes.third_person, 'dispute')} cannot be settled by the people who reviewed them.`,
        'Invite an adjudicator',
        '/people',
      ),
    )
  if (study.flags)
    then.push(
      step(`${plural(study.flags, 'question')} flagged as flawed`, 'Read what the reviewers say.', 'Read', '#flags'),
    )

  const open = disputes.adjudicator + disputes.reviewer + disputes.consensus + disputes.after_review
  if (study.reviewsWanted > 0 && !study.stranded)
    then.push(
      step(
        'Review is under way',
        `${plural(study.reviewsWanted, 'review')} to go. If someone has dropped out, remove them and invite another.`,
        'See people',
        '/people',
      ),
    )
  else if (open > own.disputesLeft)
    then.push(
      step(
        `${plural(open - own.disputesLeft, 'dispute is', 'disputes are')} with others`,
        'If they are not coming back, remove them or invite an adjudicator.',
        'See people',
        '/people',
      ),
    )
  if (study.answers > 0 && study.reviewsWanted + open + disputes.third_person === 0)
    then.push(
      step(
        'Every answer is decided',
        'Look at the results and the gates, then freeze a release.',
        'See results',
        '/results',
      ),
    )
  return { first, then }
}

/** What this person should do, most pressing first. It is never empty. `study` is given for owners. */
export function nextSteps(own: OwnWork, isClosed: boolean, study?: StudyState): Step[] {
  if (isClosed)
    return study
      ? [step('Review is closed', 'Freeze a release, or reopen review in the settings.', 'Releases', '/releases')]
      : [step('Review is closed', 'Thank you. All that you submitted is kept.')]
  const { first = [], then = [] } = study ? ownerSteps(own, study) : {}
  const steps = [...first, ...ownSteps(own), ...then]
  if (steps.length > 0) return steps
  if (own.reviewed > 0 && !own.disputesWaiting)
    return [
      step(
        'You have finished reviewing',
        'Where there is no third person, two reviewers settle their differences once both have finished.',
        'Look for disputes',
        '/adjudicate',
      ),
    ]
  return own.disputesWaiting
    ? [
        step(
          `${plural(own.disputesWaiting, 'dispute is', 'disputes are')} waiting for the other reviewer`,
          'You will settle them together. Come back when they have replied.',
        ),
      ]
    : [step('Nothing is waiting for you', 'More may come as others review, or if the owner adds answers.')]
}
