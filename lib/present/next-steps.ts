import { countDisputes, type Account, type OpenDisputes } from '../domain/allocation/account'
import type { Wait } from '../domain/allocation/waiting'
import { groupBy, unique } from '../domain/collections'
import { count, listOf, plural } from './wording'

/** What an owner has to attend to besides reviews and disputes. */
export interface Housekeeping {
  answers: number
  /** Questions that have no facts, counted only until review begins. */
  withoutFacts: number
  doubtfulWords: number
  flags: number
  invitations: number
  /** The release that was frozen from the present labels, if one was. */
  release: string | null
  people: Map<number, { name: string; pseudonym: string }>
}

/** A page is a path under the study's. */
export type Action = { label: string } & ({ page: string } | { finish: true } | { free: string })

export interface Step {
  title: string
  detail: string
  action?: Action
}

const step = (title: string, detail: string, label?: string, page = ''): Step => ({
  title,
  detail,
  action: label ? { label, page } : undefined,
})
const disputesAre = (count: number): string => plural(count, 'dispute is', 'disputes are')

function ownSteps({ self, sight, disputes }: Account): Step[] {
  const theirs = countDisputes(disputes.filter(({ isTheirs }) => isTheirs))
  const isReviewing = self.isCountedOn && sight.stage === 'reviewing'
  const steps: Step[] = []
  if (isReviewing && self.left > 0)
    steps.push(
      self.practice === 'failed'
        ? step('Your practice was below the pass mark', 'Talk to the study’s owner, who can let you start.')
        : self.practice === 'due'
          ? step(
              'Practise first',
              'A few answers with explanations come before your first review.',
              'Practise',
              '/review',
            )
          : step(
              `${plural(self.left, 'answer')} to review`,
              'Stop whenever you like: each review is saved as you go.',
              'Review',
              '/review',
            ),
    )
  if (theirs > 0)
    steps.push(
      step(
        `${plural(theirs, 'dispute')} for you to resolve`,
        'Safety and critical facts come first.',
        'Resolve',
        '/adjudicate',
      ),
    )
  if (!sight.seesDisputes && self.left === 0)
    steps.push({
      title: self.heldByOthers ? 'No answer is free just now' : 'No answers are left for you',
      detail: self.heldByOthers
        ? `Others hold ${plural(self.heldByOthers, 'answer')}, which may come back if they stop. Finish when you want no more.`
        : 'Finish to make your reviews final. You can then see agreement, and settle any disputes on your own answers.',
      action: { label: 'Finish reviewing', finish: true },
    })
  return steps
}

/** A reviewer is not told who the others are. */
const FOR_REVIEWERS: Record<Wait['on'], [state: string, detail: string]> = {
  holder: ['with a third person', 'You need do nothing.'],
  taker: ['waiting for a third person', 'You need do nothing.'],
  consensus: ['waiting for the other reviewer', 'The two of you decide together. Come back when they have replied.'],
  review: [
    'waiting until the other reviewer has reviewed everything',
    'If they are not coming back, the owner can invite a third person.',
  ],
  nobody: ['waiting for the owner to invite a third person', 'Nobody in the study can decide.'],
}

const byWait = (disputes: OpenDisputes[]): [Wait['on'], OpenDisputes[]][] => [
  ...groupBy(
    disputes.filter(({ isTheirs }) => !isTheirs),
    ({ on }) => on,
  ),
]

const reviewerSteps = ({ disputes }: Account): Step[] =>
  byWait(disputes).map(([on, some]) =>
    step(`${disputesAre(countDisputes(some))} ${FOR_REVIEWERS[on][0]}`, FOR_REVIEWERS[on][1]),
  )

const namesOf = (ids: number[], { self }: Account, { people }: Housekeeping): string =>
  listOf(
    unique(ids).map((id) => (id === self.id ? 'you' : people.get(id)!.name)),
    4,
  )

function disputeSteps(account: Account, house: Housekeeping): Step[] {
  return byWait(account.disputes).map(([on, some]) => {
    const are = disputesAre(countDisputes(some))
    const who = namesOf(
      some.flatMap(({ members }) => members),
      account,
      house,
    )
    if (on === 'nobody')
      return step(
        'Invite a third person',
        `${plural(countDisputes(some), 'dispute')} cannot be settled by anyone in the study.${account.reviews!.hasLinks ? ' Participants are handed none.' : ''}`,
        'Invite an adjudicator',
        '/people',
      )
    const title =
      on === 'holder'
        ? `${are} held by ${who}`
        : on === 'review'
          ? `${are} waiting until ${who || 'others'} can review no more`
          : `${are} waiting for ${who}`
    return step(
      title,
      on === 'holder'
        ? 'You can free what someone holds.'
        : 'If someone is not coming back, remove them or invite an adjudicator.',
      'See people',
      '/people',
    )
  })
}

function reviewSteps(account: Account, house: Housekeeping): Step[] {
  const { self, sight } = account
  const { wanted, stranded, tags, beyondLimits, freeSeats, hasLinks, lacksAdjudicator, busy, failed, idleHolds } =
    account.reviews!
  const steps = idleHolds.map(({ member, count }): Step => {
    const isSelf = member === self.id
    return {
      title: `${isSelf ? 'You hold' : `${house.people.get(member)!.name} holds`} ${plural(count, 'answer')}`,
      detail: 'Opening the review page set them aside, and nobody else is handed them meanwhile.',
      action: { label: 'Give them back', free: house.people.get(member)!.pseudonym },
    }
  })
  if (wanted > 0 && failed.length > 0)
    steps.push(
      step(
        `The practice round stopped ${namesOf(failed, account, house)}`,
        'You can let them review anyway.',
        'See the scores',
        '/people/practice',
      ),
    )
  if (stranded > 0) {
    const pending = house.invitations
      ? ` ${plural(house.invitations, 'invitation is', 'invitations are')} not accepted yet.`
      : ''
    const lacking = tags.map(
      ({ tag, answers }) => `${tag === null ? 'questions with no tag' : `“${tag}”`} (${count(answers)})`,
    )
    steps.push(
      step(
        failed.length ? 'Or invite other reviewers' : 'Invite reviewers',
        `${plural(stranded, 'answer needs', 'answers need')} more people than can still review ${stranded === 1 ? 'it' : 'them'}.${lacking.length ? ` There are too few for ${listOf(lacking, 8)}.` : ''}${hasLinks ? ' You can also add seats to a link.' : ''}${pending}`,
        'Invite',
        '/people',
      ),
    )
    if (!self.isCountedOn && self.left > 0 && sight.stage === 'reviewing')
      steps.push(
        step(
          'Or review some yourself',
          'The pages keep you as blind as anyone else. If you imported or downloaded the files, the release will say that you could have read the names.',
          'Review',
          '/review',
        ),
      )
  }
  if (beyondLimits > 0 && stranded === 0)
    steps.push(
      step(
        `${plural(beyondLimits, 'review is', 'reviews are')} more than the present people may give`,
        hasLinks
          ? 'Add seats to a link, or invite reviewers.'
          : 'Invite reviewers, or raise the most reviews per person in the settings.',
        'See people',
        '/people',
      ),
    )
  if (lacksAdjudicator && wanted > 0 && !account.disputes.some(({ on }) => on === 'nobody'))
    steps.push(
      step(
        'Invite an adjudicator',
        'Participants are handed no disputes, so someone else has to resolve them.',
        'Invite',
        '/people',
      ),
    )
  if (freeSeats > 0 && wanted > 0)
    steps.push(
      step(
        `${plural(freeSeats, 'seat is', 'seats are')} free`,
        'Whoever opens the link next takes one, and gets a share of the reviews.',
        'See participants',
        '/people/participants',
      ),
    )
  const others = busy.filter((id) => id !== self.id)
  if (others.length > 0)
    steps.push(
      step(
        'Review is under way',
        `${plural(wanted, 'review')} to go. ${namesOf(others, account, house)} ${others.length === 1 ? 'has' : 'have'} answers left.`,
        'See people',
        '/people',
      ),
    )
  return steps
}

function setUpSteps({ reviews }: Account, { answers, withoutFacts, doubtfulWords }: Housekeeping): Step[] {
  return [
    answers === 0 && step('Import answers', 'The study has nothing to review yet.', 'Import', '/import'),
    withoutFacts > 0 &&
      step(
        `${plural(withoutFacts, 'question has', 'questions have')} no facts`,
        'Recall and critical coverage are scored on facts. Add them before review begins, or go on without.',
        'Write facts',
        '/questions',
      ),
    doubtfulWords > 0 &&
      reviews!.wanted > 0 &&
      step(
        `Decide ${plural(doubtfulWords, 'doubt')} about the shown text`,
        'A word may be a system’s name, or text that was taken out may be part of an answer. An answer’s text is fixed once it is handed out.',
        'Decide',
        '#masks',
      ),
  ].filter((one) => !!one)
}

const releasedStep = (release: string): Step =>
  step(
    `${release} is frozen from the present labels`,
    'Download it, and publish its digest with it.',
    'Releases',
    '/releases',
  )

function ownerSteps(account: Account, house: Housekeeping): Step[] {
  const { reviews, sight, disputes } = account
  const isDecided = house.answers > 0 && reviews!.wanted === 0 && sight.seesDisputes && disputes.length === 0
  return [
    ...setUpSteps(account, house),
    ...ownSteps(account),
    ...reviewSteps(account, house),
    ...disputeSteps(account, house),
    house.flags > 0 &&
      step(`${plural(house.flags, 'question')} flagged as flawed`, 'Read what the reviewers say.', 'Read', '#flags'),
    isDecided &&
      (house.release
        ? releasedStep(house.release)
        : step(
            'Every answer is decided',
            'Look at the results and the gates, then freeze a release.',
            'See results',
            '/results',
          )),
  ].filter((one) => !!one)
}

/** What this person should do, most pressing first. It is never empty. `house` is given for owners. */
export function nextSteps(account: Account, isClosed: boolean, house?: Housekeeping): Step[] {
  if (isClosed && !house) return [step('Review is closed', 'Thank you. All that you submitted is kept.')]
  if (isClosed)
    return [
      house!.release
        ? releasedStep(house!.release)
        : step('Review is closed', 'Freeze a release, or reopen review in the settings.', 'Releases', '/releases'),
    ]
  const steps = house ? ownerSteps(account, house) : [...ownSteps(account), ...reviewerSteps(account)]
  return steps.length > 0
    ? steps
    : [step('Nothing is waiting for you', 'More may come as others review, or if the owner adds answers.')]
}
