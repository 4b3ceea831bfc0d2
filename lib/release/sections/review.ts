import { groupBy, unique } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import { sum } from '../../domain/numbers'
import { countMasks } from '../../domain/readings'
import type { Analysis } from '../../domain/report'
import type { Report } from '../../domain/report-schema'
import { wasDisputed } from '../../domain/scoring/sensitivity'
import { isFailed, type Amendment, type Review } from '../../domain/study'
import { roleOf } from '../../folder/layout'
import { groupName, intervalText } from '../../present/results-table'
import { capitalise, count, decimal, listOf, percent, plural } from '../../present/wording'
import { day, heading, list, paragraph, table, type Block } from '../document'

const actors = (events: StudyEvent[]): string[] => unique(events.flatMap((event) => event.by ?? [])).sort()

function people({ study, decided }: Analysis, reviews: Review[]): string[] {
  const reviewers = unique(reviews.map((review) => review.reviewer))
  const judges = unique(
    study.reviews.filter((review) => review.kind === 'model').map((review) => review.reviewer),
  ).sort()
  const copies = decided.filter(({ humans }) => humans.length > 0 && humans.every((review) => review.copied)).length
  const blind = reviews.filter((review) => review.blind).length
  const byJudges = decided.some(({ decisions }) => decisions.some((decision) => decision.by === 'judges'))
  const how =
    blind === reviews.length
      ? 'all recorded as blind'
      : blind
        ? `${count(blind)} of them recorded as blind`
        : 'none recorded as blind'
  return [
    reviewers.length
      ? `${plural(reviewers.length, 'person', 'people')} made ${plural(reviews.length, 'review')}, ${how}. The study asks for ${count(study.settings.review.reviewers)} per answer.`
      : 'No person reviewed these answers.',
    reviewers.length > 1
      ? 'The owner attests that the reviewers are different people; the software cannot prove it.'
      : '',
    copies ? `${plural(copies, 'answer was', 'answers were')} identical to another, and took its reviews.` : '',
    judges.length
      ? `AI judges: ${listOf(judges)}. ${byJudges ? 'Their labels stand where too few people have reviewed an answer.' : 'No figure in the results rests on their labels.'}`
      : '',
  ]
}

function disputes({ decided, study }: Analysis): string {
  const original = decided.filter(({ humans }) => humans.length > 1 && humans.some((review) => !review.copied))
  const disputed = original.filter(wasDisputed)
  if (disputed.length === 0) return original.length ? 'The reviewers agreed on every check.' : ''
  const outcomes = groupBy(disputed, ({ decisions, humans }) => {
    const ruling = decisions.find((decision) => decision.ruling)?.ruling
    if (decisions.some((decision) => decision.by === 'open')) return 'still open'
    if (!ruling) return humans.length < study.settings.review.reviewers ? 'still in review' : 'settled by majority'
    return humans.some((review) => ruling.by.includes(review.reviewer))
      ? 'resolved by the reviewers themselves'
      : 'resolved by a third person'
  })
  const parts = Array.from(outcomes, ([outcome, some]) => `${count(some.length)} ${outcome}`)
  return `Reviewers disagreed on ${count(disputed.length)} of ${plural(original.length, 'answer')}: ${listOf(parts)}.`
}

function channels(rows: { via?: string }[], noun: string): string {
  const byToken = rows.filter((row) => row.via === 'token').length
  const onPages = rows.filter((row) => row.via === 'page').length
  const imported = rows.length - byToken - onPages
  const parts = [
    onPages && `${count(onPages)} made on the pages`,
    byToken && `${count(byToken)} sent by API token, which a script could do`,
    imported && `${count(imported)} taken from files, on the owner’s word`,
  ]
  return rows.length ? `${capitalise(noun)}: ${parts.filter(Boolean).join('; ')}.` : ''
}

function masks({ study }: Analysis): string {
  const counts = study.answers.map(({ text, shown }) => countMasks(text, shown)).filter(Boolean)
  const trimmed = study.answers.filter((answer) => !isFailed(answer) && answer.shown !== answer.text?.trim()).length
  if (trimmed === 0) return 'No answer needed a name hidden or a token removed.'
  const hidden = counts.length
    ? `${plural(sum(counts), 'name was', 'names were')} hidden, in ${plural(counts.length, 'answer')}`
    : 'no name was hidden'
  return `The shown text differs from the raw text in ${plural(trimmed, 'answer')}: chat-template tokens and reasoning blocks are removed, and ${hidden}.`
}

function access(events: StudyEvent[], labellers: Set<string>): string[] {
  if (events.length === 0)
    return ['The folder has no history, so nothing is known here about unblinding, access to files or password resets.']
  const downloads = [...eventsOfType(events, 'exported'), ...eventsOfType(events, 'release_downloaded')]
  const handling = [...eventsOfType(events, 'imported'), ...downloads]
  const handlers = actors(handling).filter((who) => labellers.has(who))
  const lastLabel = events.findLast(({ type }) => type === 'reviewed' || type === 'resolved')?.date ?? ''
  const early = downloads.filter((event) => event.review_open || event.date < lastLabel).length
  const hasEarlierHistory = eventsOfType(events, 'imported').some(({ files }) =>
    files.some(({ path = '' }) => roleOf(path) === 'events'),
  )
  const looks = groupBy(
    [...eventsOfType(events, 'results_viewed'), ...eventsOfType(events, 'frozen')],
    (event) => event.by,
  )
  const informed = eventsOfType(events, 'reviewed').filter(
    ({ version, by, date }) => version > 1 && looks.get(by)?.some((look) => look.date < date),
  ).length
  const unblinded = Array.from(
    groupBy(eventsOfType(events, 'unblinded'), (event) => event.by),
    ([who, own]) => `${who} (${plural(sum(own.map((event) => event.answers)), 'answer')})`,
  )
  const viewers = actors(eventsOfType(events, 'results_viewed')).filter((who) => labellers.has(who))
  const resets = unique(eventsOfType(events, 'password_reset').map((event) => event.member))
  const protocol = eventsOfType(events, 'protocol_fixed')[0]
  const lone = eventsOfType(events, 'lone_system')[0]
  return [
    hasEarlierHistory
      ? 'Some files came from an export with a history of its own, which is not here. What follows covers only the time since.'
      : '',
    protocol
      ? `The questions, facts, rubric, guidelines and official rules were fixed on ${day(protocol.date)}, with the hash ${protocol.protocol}.`
      : '',
    unblinded.length
      ? `Unblinded, and never handed those answers afterwards: ${listOf(unblinded, 50)}.`
      : 'Nobody was unblinded to an answer in the app.',
    handlers.length
      ? `${listOf(handlers, 50)} gave labels and also imported or downloaded files, and so could have read which system wrote which answer.`
      : 'Nobody who gave labels imported or downloaded files through the app.',
    handling.some((event) => event.via === 'command')
      ? 'Files were imported or exported on the command line, which does not record who used it.'
      : '',
    early
      ? `The study was exported or downloaded ${early === 1 ? 'once' : `${early} times`} while review was open.`
      : 'Nothing was exported while review was open.',
    viewers.length ? `${listOf(viewers, 50)} gave labels and also looked at the systems’ totals.` : '',
    informed ? `${plural(informed, 'revision was', 'revisions were')} made by someone who had seen those totals.` : '',
    lone
      ? `From ${day(lone.date)}, what was left to review came from one system alone, so reviewers could have inferred which.`
      : '',
    resets.length
      ? `The password of ${listOf(resets, 50)} was reset, by a link that an administrator or the command line issued.`
      : 'No member’s password was reset.',
  ]
}

function practice(events: StudyEvent[], passMark: number): string {
  const people = unique(eventsOfType(events, 'practised').map(({ by }) => by)).length
  const waived = eventsOfType(events, 'admitted').length
  if (people === 0) return ''
  const mark = passMark ? `a pass mark of ${percent(passMark)}` : 'no pass mark'
  return `${plural(people, 'person', 'people')} did a practice round first, with ${mark}.${waived ? ` An owner waived it for ${count(waived)}.` : ''}`
}

function measured({ blinding }: Report): string {
  if (!blinding) return ''
  const asked = `Reviewers were asked to guess the system for ${plural(blinding.asked, 'answer')}`
  if (blinding.low === null) return `${asked}, and named none.`
  const verdict =
    blinding.low > blinding.chance
      ? 'That is better than chance: the blinding did not fully hold.'
      : 'That is not clearly better than chance.'
  return `${asked}. Of ${plural(blinding.guessed, 'guess', 'guesses')}, ${percent(blinding.value)} were right (${intervalText(blinding)}), against ${percent(blinding.chance)} by chance. ${verdict}`
}

function agreement(report: Report): Block[] {
  if (report.agreement.length === 0) return []
  const rows = report.agreement.map((group) => [
    groupName(group.id),
    count(group.units),
    count(group.disagreements),
    percent(group.percent),
    ...[group.ac1, group.alpha, group.fleiss].map((value) => decimal(value)),
  ])
  return [
    ...paragraph(
      'Agreement between reviewers, before adjudication. Alpha and kappa are blank where everyone always chose one option, and run low where one option is far more common than the rest.',
    ),
    table({
      head: ['Checks', 'Compared', 'Disagreements', 'Agreement', 'Gwet’s AC1', 'Krippendorff’s alpha', 'Fleiss’ kappa'],
      rows,
    }),
  ]
}

export function howReviewed(analysis: Analysis, events: StudyEvent[]): Block[] {
  const reviews = analysis.decided.flatMap(({ humans }) => humans.filter((review) => !review.copied))
  const original = analysis.decided.filter(
    ({ humans }) => humans.length === 0 || humans.some((review) => !review.copied),
  )
  const rulings = unique(original.flatMap(({ decisions }) => decisions.flatMap(({ ruling }) => ruling ?? [])))
  const labellers = new Set([...reviews.map((review) => review.reviewer), ...rulings.flatMap((ruling) => ruling.by)])
  const inApp = reviews.some((review) => review.via === 'page' || review.via === 'token')
  return [
    heading('How review was done'),
    ...list(
      ...people(analysis, reviews),
      disputes(analysis),
      channels(reviews, 'reviews'),
      channels(rulings, 'resolutions'),
      inApp &&
        'In the app, each reviewer had their own random order, and was sent no system, seed, judge’s label or other reviewer’s label.',
      masks(analysis),
      ...access(events, labellers),
      practice(events, analysis.study.settings.review.pass_mark),
      measured(analysis.report),
    ),
    ...agreement(analysis.report),
  ]
}

export function amendments(made: Amendment[]): Block[] {
  if (made.length === 0) return []
  const seen = (amendment: Amendment): string =>
    amendment.seen_results === undefined ? 'not known' : amendment.seen_results ? 'yes' : 'no'
  const rows = made.map((amendment) => [day(amendment.date), amendment.change, amendment.reason, seen(amendment)])
  return [heading('Amendments'), table({ head: ['Date', 'Change', 'Reason', 'Author had seen results'], rows })]
}
