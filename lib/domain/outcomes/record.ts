import { leastMs, wordsIn } from '../budget'
import { compareText, ensure, indexBy } from '../collections'
import {
  agree,
  blindCount,
  decideByHumans,
  isSound,
  opinionsOn,
  votesOn,
  type Considered,
  type Decision,
} from '../final-labels'
import { blindNeeded } from '../gates'
import { mean } from '../numbers'
import type { AnswerName, Review, Study } from '../study'
import { withRoom } from './columns'
import {
  CELL,
  GUESS,
  HEAD,
  MARK,
  OPEN,
  UNASKED,
  type Answers,
  type BareCheck,
  type OutcomeTable,
  type Part,
  type Votes,
} from './table'

/** What people's labels are written into. */
export type Recorded = Pick<OutcomeTable, 'settings' | 'checks' | 'outcomes' | 'votes'> & {
  answers: Pick<Answers, 'first' | 'marks' | 'votesAt' | 'voters'>
}

const guessOf = ({ guess, system }: Review): number =>
  guess === undefined ? GUESS.unasked : guess === null ? GUESS.declined : guess === system ? GUESS.right : GUESS.wrong

/** A decision's place among its check's verdicts, which it joins if it is a new set of labels. */
export function verdictIn({ options, verdicts, mixes }: BareCheck, { check, label, among }: Decision): number {
  if (!among) return label === null ? OPEN : check.options.indexOf(label)
  const places = among.map((one) => check.options.indexOf(one))
  return ensure(mixes, places.join(), () => {
    const value = mean(places.flatMap((place) => options[place]!.value ?? []))
    return verdicts.push({ id: label!, value, passes: true, among: places }) - 1
  })
}

export function reserve(votes: Votes, cells: number): number {
  votes.cells = withRoom(votes.cells, votes.used + cells)
  return (votes.used += cells) - cells
}

function recordVotes({ answers, votes }: Recorded, row: number, { answer, checks, opinions }: Considered): void {
  const reviews = opinions.humans.toSorted((a, b) => compareText(a.reviewer, b.reviewer))
  const width = HEAD + checks.length
  if (reviews.length > answers.voters[row]!) answers.votesAt[row] = reserve(votes, reviews.length * width)
  answers.voters[row] = reviews.length
  const { cells, reviewers } = votes
  reviews.forEach((review, nth) => {
    const at = answers.votesAt[row]! + nth * width
    const ms = typeof review.active_ms === 'number' ? Math.min(Math.max(0, review.active_ms), 2 ** 31 - 1) : -1
    cells[at + CELL.reviewer] = ensure(reviewers, review.reviewer, () => reviewers.size)
    cells[at + CELL.isCopy] = +!!review.copied
    cells[at + CELL.guess] = guessOf(review)
    cells[at + CELL.activeMs] = ms
    cells[at + CELL.isHasty] = +(
      ms >= 0 && ms < leastMs(wordsIn(answer.shown), checks.filter((one) => !one.automatic).length)
    )
    checks.forEach(({ id, options, automatic }, place) => {
      const label = automatic ? undefined : review.labels?.[id]
      cells[at + HEAD + place] = label === undefined ? OPEN : options.indexOf(label)
    })
  })
}

/** Writes all that people have said of one answer over what its row held. */
export function recordHumans(table: Recorded, row: number, considered: Considered): void {
  const { settings, answers, outcomes } = table
  const { humans, rulings } = considered.opinions
  let marks = answers.marks[row]! & (MARK.wanted | MARK.sampled | MARK.cites)
  if (humans.length + rulings.length > 0) marks |= MARK.labelled
  if (blindCount(humans) >= blindNeeded(settings)) marks |= MARK.reviewed
  if (humans.some((review) => !review.blind)) marks |= MARK.sighted
  if (humans.some((review) => review.copied)) marks |= MARK.copied
  considered.checks.forEach((check, place) => {
    const at = answers.first[row]! + place
    const decision = decideByHumans(check, considered.opinions, settings.review)
    const { label, ruling } = decision ?? {}
    outcomes.human[at] = decision ? verdictIn(table.checks[outcomes.check[at]!]!, decision) : UNASKED
    outcomes.isRuled[at] = +(!!ruling && label !== null)
    if (label === null) marks |= ruling ? MARK.sentBack : MARK.disputed
    else if (ruling && !isSound(ruling, humans)) marks |= MARK.unsound
    if (!check.automatic && !agree(check, votesOn(check, humans))) marks |= MARK.split
  })
  answers.marks[row] = marks
  recordVotes(table, row, considered)
}

function rowIn({ answers, design }: OutcomeTable, { rows }: Part, name: AnswerName): number | undefined {
  const question = design.questions.get(name.question) ?? -1
  for (let low = 0, high = rows.length - 1; low <= high;) {
    const middle = (low + high) >> 1
    const row = rows[middle]!
    const order = answers.question[row]! - question || answers.seed[row]! - name.seed
    if (order === 0) return row
    if (order < 0) low = middle + 1
    else high = middle - 1
  }
}

/** Brings the rows of these answers up to date with their reviews and adjudications. It passes over any that it lacks. */
export function relabel(table: OutcomeTable, changed: Study): void {
  const [consider, systems] = [opinionsOn(changed), indexBy(table.systems, ({ id }) => id)]
  for (const answer of changed.answers) {
    const system = systems.get(answer.system)
    const row = system && rowIn(table, system.all, answer)
    if (row !== undefined) recordHumans(table, row, consider(answer))
  }
}
