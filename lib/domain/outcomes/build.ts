import { checksOf, groupOf, groupsOf, hasPairs, optionsOf, type Check } from '../checks'
import { compareText, ensure, indexBy, unique } from '../collections'
import { decideWithoutHumans, judgeLabel, opinionsOn } from '../final-labels'
import { lacks } from '../gates'
import { sum } from '../numbers'
import { tabulatePairs } from '../preferences/pairs'
import { SCORERS, settingsUnder, type ScorerVersion } from '../scorer'
import { sentencesOf } from '../sentences-of'
import type { Rubric } from '../settings'
import { isFailed, settingsIn, type Answer, type Pair, type Review, type Study } from '../study'
import { layOut } from './layout'
import { recordHumans, verdictIn } from './record'
import { OPEN, UNASKED, type BareCheck, type Calls, type OutcomeTable } from './table'

/** Gives each check's place in `known`, where it adds those that are new. */
function checkIndexer(rubric: Rubric, known: BareCheck[]): (check: Check, claims: string[]) => number {
  const [groups, places] = [groupsOf(rubric), new Map<string, number>()]
  return (check, claims) => {
    const { id, kind, fact, citation, scale } = check
    const claim = citation ? claims.indexOf(citation.claim) : -1
    const { weight = 1, critical = false, required = kind !== 'custom' } = fact ?? {}
    const isAutomatic = !!check.automatic
    return ensure(places, `${id}\t${weight}\t${+critical}${+required}${+isAutomatic}${claim}`, () => {
      const [group, options] = [groups.indexOf(groupOf(check)), optionsOf(check, rubric)]
      const values = options.flatMap(({ value }) => value ?? [])
      const best = options.findIndex(({ value }) => value === Math.max(...values))
      const worst = options.findLastIndex(({ value }) => value === Math.min(...values))
      return (
        known.push({
          id,
          kind,
          group,
          options,
          verdicts: [...options],
          mixes: new Map(),
          scale,
          claim,
          best,
          worst,
          isAutomatic,
          weight,
          critical,
          required,
        }) - 1
      )
    })
  }
}

const indexIn = (check: Check, label: string | undefined): number =>
  label === undefined ? OPEN : check.options.indexOf(label)

type Draft = Omit<Calls, 'odds'> & { odds: number[] }

function addCalls(calls: Draft, review: Review, checks: Check[], first: number): void {
  checks.forEach((check, at) => {
    if (!review.variant && review.unasked?.includes(check.id)) return
    calls.labels[first + at] = indexIn(check, judgeLabel(review, check))
    const given = review.probabilities?.[check.id]
    if (!given) return
    if (calls.oddsAt.length === 0) calls.oddsAt = new Int32Array(calls.labels.length).fill(OPEN)
    calls.oddsAt[first + at] = calls.odds.length
    const weights = check.options.map((option) => given[option]!)
    const total = sum(weights)
    for (const weight of weights) calls.odds.push(weight / total)
  })
}

/** `answers` gives the answer in each row, and `pairs` the pair in each place. */
export function tabulate(
  given: Study,
  version: ScorerVersion,
): { table: OutcomeTable; answers: Answer[]; pairs: Pair[] } {
  const [settings, rules] = [settingsUnder(version, settingsIn(given)), SCORERS[version]]
  const study = { ...given, settings }
  const { answers, ...layout } = layOut(study)
  const consider = opinionsOn(study)
  const checks: BareCheck[] = []
  const placeOf = checkIndexer(settings.rubric, checks)
  const questions = indexBy(study.questions, ({ id }) => id)
  const first = new Int32Array(answers.length + 1)
  answers.forEach((answer, row) => {
    first[row + 1] = first[row]! + checksOf(settings.rubric, questions.get(answer.question)!, answer).length
  })

  const paired = hasPairs(settings.rubric) ? tabulatePairs(study, layout) : undefined
  const [count, size] = [answers.length, first.at(-1)!]
  const table: OutcomeTable = {
    ...layout,
    settings,
    rules,
    hasRequiredFacts: study.questions.some(({ facts }) => facts.some((fact) => fact.required)),
    checks,
    answers: {
      count,
      question: Int32Array.from(answers, (answer) => layout.design.questions.get(answer.question)!),
      seed: Float64Array.from(answers, (answer) => answer.seed),
      isFailed: Uint8Array.from(answers, (answer) => +isFailed(answer)),
      sentences: Int32Array.from(answers, (answer) =>
        rules.estimates && answer.citations.length ? sentencesOf(questions.get(answer.question)!, answer) : 0,
      ),
      first,
      marks: new Uint16Array(count),
      votesAt: new Int32Array(count),
      voters: new Int32Array(count),
    },
    outcomes: {
      check: new Int32Array(size),
      unaided: new Int32Array(size),
      timely: new Int32Array(size),
      human: new Int32Array(size),
      isRuled: new Uint8Array(size),
    },
    votes: { cells: new Int32Array(0), used: 0, reviewers: new Map() },
    judges: [],
    pairs: paired?.pairs,
    unmeasured: settings.official.measured.map(
      (field) => answers.filter((answer) => !isFailed(answer) && lacks(answer, field)).length,
    ),
  }

  const blank = (): Draft => ({ labels: new Int32Array(size).fill(UNASKED), oddsAt: new Int32Array(0), odds: [] })
  const judges = new Map<string, Map<string, Draft>>()
  const { check, unaided, timely } = table.outcomes
  answers.forEach((answer, row) => {
    const one = consider(answer)
    const [all, claims] = [one.opinions.judges, unique(answer.citations.map(({ claim }) => claim))]
    const inTime = all.filter(({ late }) => !late)
    one.checks.forEach((own, nth) => {
      const at = first[row]! + nth
      const bare = checks[(check[at] = placeOf(own, claims))]!
      unaided[at] = verdictIn(bare, decideWithoutHumans(own, all))
      timely[at] = inTime.length < all.length ? verdictIn(bare, decideWithoutHumans(own, inTime)) : unaided[at]
    })
    recordHumans(table, row, one)
    for (const review of one.judges) {
      const variants = ensure(judges, review.reviewer, () => new Map([['plain', blank()]]))
      addCalls(ensure(variants, review.variant ?? 'plain', blank), review, one.checks, first[row]!)
    }
  })
  for (const [id, variants] of [...judges].sort(([a], [b]) => compareText(a, b))) {
    const [plain, reordered, no_evidence] = ['plain', 'reordered', 'no_evidence'].map((variant) => {
      const calls = variants.get(variant)
      return calls && { ...calls, odds: Float64Array.from(calls.odds) }
    })
    table.judges.push({ id, plain: plain!, reordered, no_evidence })
  }
  return { table, answers, pairs: paired?.listed ?? [] }
}
