import { hasPairs } from '../../domain/checks'
import { ensure, groupBy, indexBy, sameValue } from '../../domain/collections'
import { opponentsOf, schedule, type Link, type Round } from '../../domain/preferences/schedule'
import { answersIn, barePair, byCheck, sidesOf, turned } from '../../domain/preferences/sides'
import type { Settings } from '../../domain/settings'
import {
  answerKey,
  pairKey,
  type AnswerName,
  type Pair,
  type Preference,
  type Question,
  type Reading,
  type Review,
} from '../../domain/study'
import { preferenceKey } from '../../folder/pairs'
import type { ParsedFolder } from '../../folder/parse'
import { pairContent, type TwinContent } from './item-rows'
import { secretShare } from './order'
import { preferenceRows, type StoredPair, type StoredStudy } from './stored-study'
import type { PlannedSet, TwinPlanner } from './twin-planner'

/** A pair that the study will hold, with `a` the answer of its twin set's first reading. */
export interface PlannedPair {
  pair: Pair
  set: PlannedSet
  judges: Preference[]
  stored?: StoredPair
}

export interface PairPlan {
  pairs: PlannedPair[]
  /** Pairs that lose an answer, or its text. Their preferences go with them. */
  retired: StoredPair[]
  /** Whether the answers alone say what the pairs are: the files bring none, and none has votes from elsewhere. */
  followsAnswers?: boolean
}

/** The study as it will be. */
export interface Target {
  settings: Settings
  secret: string
  questions: Map<string, Question>
  answers: { raw: AnswerName; reading: Reading; isNew?: boolean }[]
  given: Pick<ParsedFolder, 'pairs' | 'preferences' | 'faults'>
  /** Its system or question is leaving the study. */
  isGone?: (pair: Pair) => boolean
  /** Whether questions with votes from elsewhere get their opponents too. */
  fillsAll?: boolean
  /** Texts differ only by their masks. No person has read those, and judges' preferences stand, as their labels do. */
  isReshown?: boolean
}

interface Draft extends Omit<PlannedPair, 'set'> {
  content: TwinContent
  humans: Preference[]
  set?: PlannedSet
}

const roundOf = ({ question, seed }: Omit<AnswerName, 'system'>): string => `${question}\t${seed}`

/** Votes that came without the answers stay when those arrive. */
const onlyGainsText = ({ pair, set }: StoredPair, now: Draft): boolean =>
  !!set.reading.absent &&
  sidesOf(set.reading, pair.a !== now.pair.a).every(({ shown }, at) =>
    ['', sidesOf(now.content.reading)[at]!.shown].includes(shown),
  )

function underImportedNames(stored: StoredStudy, pair: StoredPair): Preference[] {
  const imported = [...stored.members.values()].filter(({ importedName }) => importedName)
  const names = indexBy(imported, ({ id, linkedToId }) => stored.members.get(linkedToId ?? id)!.pseudonym)
  return preferenceRows(stored, pair).map((row) => ({ ...row, reviewer: names.get(row.reviewer)!.importedName! }))
}

/** Arena's votes are on two answers a question. Further pairs there would leave every figure waiting for a review. */
const isVotedElsewhere = ({ humans, stored }: Draft): boolean =>
  [...humans, ...(stored?.set.reviews ?? []).map(({ body }) => body)].some(({ blind }) => !blind)

function scheduled(drafts: Draft[], { settings, secret, answers, given, fillsAll }: Target): Pair[] {
  const paired = groupBy(drafts, ({ pair }) => roundOf(pair))
  const rounds = Array.from(
    groupBy(answers, ({ raw }) => roundOf(raw)),
    ([key, own]): Round & { at: AnswerName } => {
      const known = paired.get(key) ?? []
      const links = known.map(({ pair }): Link => [pair.a, pair.b])
      const linked = new Set(links.flat())
      const hasNewcomer =
        given.preferences.length === 0 && own.some(({ raw, isNew }) => isNew && !linked.has(raw.system))
      const isOpen = !!fillsAll || hasNewcomer || !known.some(isVotedElsewhere)
      return { key, links, isOpen, systems: own.map(({ raw }) => raw.system), at: own[0]!.raw }
    },
  )
  const added = schedule(rounds, opponentsOf(settings.review), (...about) => secretShare(secret, 'pair', ...about))
  return [...added].flatMap(([{ at }, links]) =>
    links.map(([a, b]) => ({ question: at.question, seed: at.seed, a, b })),
  )
}

function addPreference(draft: Draft, row: Preference, { faults }: Target['given']): void {
  const known = row.kind === 'model' && draft.judges.find((one) => preferenceKey(one) === preferenceKey(row))
  if (row.kind === 'human') draft.humans.push(row)
  else if (!known) draft.judges = [...draft.judges, row]
  else if (!sameValue(known, row))
    faults.add(
      row,
      `reviewer: the study already has a different preference by "${row.reviewer}" on this pair. Import a judge’s second pass under another name.`,
    )
}

/** A human's preference is a review of the pair's twin set. */
function asReview(row: Preference, { pair }: Draft, { faults }: Target['given']): Review {
  const { question, seed, reviewer, kind, labels, blind, note, copied, via, active_ms } = row
  const review = {
    ...{ system: pairKey(pair), seed, question, reviewer, kind, blind, note, copied, via, active_ms },
    ...{ labels: byCheck(labels), swapped: row.a !== pair.a },
  }
  faults.locate(review, faults.placeOf(row))
  return review
}

/** Keeps the pairs that still read the same, takes in those of the files, and schedules what is then lacking. */
export function planPairs(stored: StoredStudy, planner: TwinPlanner, target: Target): PairPlan {
  const { given } = target
  if (!hasPairs(target.settings.rubric)) return { pairs: [], retired: stored.pairs }
  const readings = new Map(target.answers.map(({ raw, reading }) => [answerKey(raw), reading]))
  function draftOf(pair: Pair): Draft {
    const [a, b] = answersIn(pair).map((name) => readings.get(answerKey(name)))
    const { content, swapped } = pairContent(target.questions.get(pair.question)!, pair, a, b)
    return { pair: turned(barePair(pair), swapped), content, judges: [], humans: [] }
  }

  const [drafts, retired] = [new Map<string, Draft>(), [] as StoredPair[]]
  for (const one of stored.pairs) {
    const draft = target.isGone?.(one.pair) ? undefined : draftOf(one.pair)
    const isSame = draft?.content.hash === one.set.hash
    const isCarried = draft && !isSame && (onlyGainsText(one, draft) || target.isReshown)
    if (!isSame && !isCarried) retired.push(one)
    if (!draft || (!isSame && !isCarried && draft.content.reading.absent)) continue
    if (isSame || isCarried) Object.assign(draft, { stored: one, judges: one.judges })
    if (isCarried && !target.isReshown) draft.humans = underImportedNames(stored, one)
    drafts.set(pairKey(one.pair), draft)
  }
  const named = (pair: Pair): Draft => ensure(drafts, pairKey(pair), () => draftOf(pair))
  given.pairs.forEach(named)
  for (const row of given.preferences) addPreference(named(row), row, given)
  scheduled([...drafts.values()], target).forEach(named)

  // Originals go first, so that copies and twins with no preferences find the set that holds them.
  const turnOf = ({ humans }: Draft): number => (humans.some(({ copied }) => !copied) ? 0 : humans.length > 0 ? 1 : 2)
  for (const draft of [...drafts.values()].sort((a, b) => turnOf(a) - turnOf(b))) {
    const current = draft.stored?.set.hash === draft.content.hash ? planner.planned(draft.stored.set) : undefined
    const reviews = [...indexBy(draft.humans, ({ reviewer }) => reviewer).values()].map((row) =>
      asReview(row, draft, given),
    )
    draft.set = planner.place(draft.content, current, { reviews, adjudications: [] })
  }
  const all = [...drafts.values()]
  const followsAnswers = given.pairs.length + given.preferences.length === 0 && !all.some(isVotedElsewhere)
  return { pairs: all as PlannedPair[], retired, followsAnswers }
}
