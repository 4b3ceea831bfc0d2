import { wordsIn } from '../budget'
import { compareText, ensure, groupBy, indexBy, unique } from '../collections'
import { sum } from '../numbers'
import type { OutcomeTable } from '../outcomes/table'
import type { Settings } from '../settings'
import { answerKey, pairKey, type Pair, type Preference, type Study } from '../study'
import type { Games, Pairs } from './columns'
import { opponentsOf } from './schedule'

type Layout = Pick<OutcomeTable, 'design' | 'systems'>

/** Whether the pairs link all of `size` systems. */
export function linksAll(size: number, links: Iterable<[number, number]>): boolean {
  const parent = Int32Array.from({ length: size }, (_, at) => at)
  const rootOf = (at: number): number => (parent[at] === at ? at : (parent[at] = rootOf(parent[at]!)))
  let groups = size
  for (const [a, b] of links) {
    if (rootOf(a) === rootOf(b)) continue
    parent[rootOf(a)] = rootOf(b)
    groups--
  }
  return groups <= 1
}

const isSwapped = ({ a, b }: Pair): boolean => compareText(a, b) > 0

/** The share of a win that a preference gives to the pair's `a`. */
function winIn(preference: Preference, prompt: string): number {
  const label = preference.labels[prompt]
  return label === 'tie' ? 0.5 : +((label === 'a') !== isSwapped(preference))
}

function play(into: Games, at: number, preferences: Preference[], prompt: string, reviewers: number): void {
  const games = preferences.map(({ kind, blind }) => (kind === 'human' && !blind ? 1 : reviewers / preferences.length))
  into.games[at] = sum(games)
  into.wins[at] = sum(preferences.map((preference, nth) => games[nth]! * winIn(preference, prompt)))
}

const inOrder = (given: Preference[], kind: Preference['kind']): Preference[] =>
  given.filter((one) => one.kind === kind && !one.variant).sort((a, b) => compareText(a.reviewer, b.reviewer))
const labelling = (given: Preference[], prompt: string): Preference[] =>
  given.filter(({ labels }) => Object.hasOwn(labels, prompt))

/** Writes all that people have said of one pair over what it held. */
export function recordPreferences(pairs: Pairs, at: number, given: Preference[], { rubric, review }: Settings): void {
  const humans = inOrder(given, 'human')
  const blind = humans.filter((preference) => preference.blind)
  const standing = blind.length >= review.reviewers ? blind : humans
  pairs.blind[at] = blind.length
  pairs.choices[at] = standing.map((one) => ({
    reviewer: one.reviewer,
    isCopy: !!one.copied,
    isSwapped: isSwapped(one),
    activeMs: typeof one.active_ms === 'number' ? one.active_ms : undefined,
    wins: rubric.preferences!.map(({ id }) => (Object.hasOwn(one.labels, id) ? winIn(one, id) : NaN)),
  }))
  rubric.preferences!.forEach(({ id }, prompt) => {
    const { human, votes } = pairs.prompts[prompt]!
    const counted = labelling(standing, id)
    play(human, at, counted.length >= review.reviewers ? counted : [], id, review.reviewers)
    const wins = counted.map((preference) => winIn(preference, id))
    votes.a[at] = wins.filter((win) => win === 1).length
    votes.b[at] = wins.filter((win) => win === 0).length
    votes.tie[at] = wins.filter((win) => win === 0.5).length
    votes.first[at] = counted.filter(({ labels }) => labels[id] === 'a').length
  })
}

function countUnpaired(
  { review }: Settings,
  { design, systems }: Layout,
  listed: Pair[],
  placeOf: Map<string, number>,
): number {
  const wanted = Math.min(opponentsOf(review), placeOf.size - 1)
  const groups = [...groupBy(listed, ({ question, seed }) => `${question}\t${seed}`).values()]
  const covered = groups.filter((group) => {
    const links = group.map(({ a, b }): [number, number] => [placeOf.get(a)!, placeOf.get(b)!])
    const opponents = new Int32Array(placeOf.size)
    for (const system of links.flat()) opponents[system]!++
    return opponents.every((count) => count >= wanted) && linksAll(placeOf.size, links)
  })
  const questions = design.clusterAt.filter((cluster) => design.inSample[cluster]).length
  return wanted > 0
    ? questions * unique(systems.flatMap(({ runs }) => runs.map(({ run }) => run.seed))).length - covered.length
    : 0
}

/** A pair with its preferences, and what scoring needs of its two texts. */
export interface ListedPair {
  key: string
  pair: Pair
  given: Preference[]
  texts?: { isAutomatic: boolean; longer: number; words: number }
}

export function listPairs({ answers, pairs = [], preferences = [] }: Study): ListedPair[] {
  const [given, byName] = [groupBy(preferences, pairKey), indexBy(answers, answerKey)]
  const sizes = new Map<string, { length: number; words: number }>()
  const sizeOf = (text: string): { length: number; words: number } =>
    ensure(sizes, text, () => ({ length: [...text].length, words: wordsIn(text) }))
  return Array.from(indexBy([...pairs, ...preferences], pairKey), ([key, named]) => {
    const { question, seed } = named
    const pair = isSwapped(named)
      ? { question, seed, a: named.b, b: named.a }
      : { question, seed, a: named.a, b: named.b }
    const [a, b] = [pair.a, pair.b].map((system) => byName.get(answerKey({ system, seed, question }))?.shown.trim())
    const texts =
      a === undefined || b === undefined
        ? undefined
        : {
            isAutomatic: a === b || !a || !b,
            longer: Math.sign(sizeOf(a).length - sizeOf(b).length),
            words: sizeOf(a).words + sizeOf(b).words,
          }
    return { key, pair, given: given.get(key) ?? [], texts }
  })
}

/** `listed` gives the pair in each place. */
export function tabulatePairs(settings: Settings, all: ListedPair[], layout: Layout): { pairs: Pairs; listed: Pair[] } {
  const [{ rubric, review }, { design, systems }] = [settings, layout]
  const clusterOf = ({ question }: Pair): number => design.clusterAt[design.questions.get(question)!]!
  const sampled = all.filter(({ pair }) => design.inSample[clusterOf(pair)]).sort((a, b) => compareText(a.key, b.key))
  const listed = sampled.map(({ pair }) => pair)
  const count = listed.length
  const placeOf = new Map(systems.map(({ id }, at) => [id, at]))
  const games = (): Games => ({ games: new Float64Array(count), wins: new Float64Array(count) })
  const counts = (): Int32Array => new Int32Array(count)
  const unchosen = (): Float32Array => new Float32Array(count).fill(NaN)
  const judges = unique(
    all.flatMap(({ given }) => given.flatMap(({ kind, reviewer }) => (kind === 'model' ? reviewer : []))),
  ).sort()
  const pairs: Pairs = {
    count,
    cluster: Int32Array.from(listed, clusterOf),
    a: Int32Array.from(listed, ({ a }) => placeOf.get(a)!),
    b: Int32Array.from(listed, ({ b }) => placeOf.get(b)!),
    isAutomatic: new Uint8Array(count),
    longer: new Int8Array(count),
    words: counts(),
    blind: counts(),
    choices: [],
    prompts: rubric.preferences!.map(() => ({
      unaided: games(),
      human: games(),
      votes: { a: counts(), b: counts(), tie: counts(), first: counts() },
      judges: judges.map((id) => ({ id, plain: unchosen(), reordered: unchosen(), sided: 0, first: 0 })),
    })),
    unpaired: countUnpaired(settings, layout, listed, placeOf),
  }
  sampled.forEach(({ given: own, texts }, at) => {
    if (texts) {
      pairs.isAutomatic[at] = +texts.isAutomatic
      pairs.longer[at] = texts.longer
      pairs.words[at] = texts.words
    }
    rubric.preferences!.forEach(({ id }, prompt) => {
      const { unaided, judges: choices } = pairs.prompts[prompt]!
      for (const one of pairs.isAutomatic[at] ? [] : labelling(own, id)) {
        if (one.kind === 'human') continue
        const judge = choices[judges.indexOf(one.reviewer)]!
        judge[one.variant ?? 'plain'][at] = winIn(one, id)
        judge.sided += +(one.labels[id] !== 'tie')
        judge.first += +(one.labels[id] === 'a')
      }
      if (!pairs.isAutomatic[at]) return play(unaided, at, labelling(inOrder(own, 'model'), id), id, review.reviewers)
      unaided.games[at] = review.reviewers
      unaided.wins[at] = (review.reviewers * (1 + pairs.longer[at]!)) / 2
    })
    recordPreferences(pairs, at, own, settings)
  })
  return { pairs, listed }
}
