import { canonical, groupBy, sameValue, unique } from './collections'
import { GATE_IDS, type GateId } from './gate-names'
import { sum } from './numbers'
import type { Gate, GateFault } from './report-schema'
import { FEWEST_SAMPLED } from './sample'
import type { Settings } from './settings'
import type { Run, RunName } from './study'

/** How far review has got, in answers. */
export interface Progress {
  /** The clusters in the sample, where there is one. The rest then speaks of it alone. */
  sampled?: number
  pairs?: { reviewable: number; reviewed: number }
  reviewable: number
  /** Those with enough blind reviews. */
  reviewed: number
  hasSighted: boolean
  disputed: number
  disputesHaveTwins: boolean
  sentBack: number
  unsound: number
}

interface Subject {
  settings: Settings
  questions: number
  /** In order of system and seed. */
  runs: { run: Run; answers: number }[]
  /** For each field in `official.measured`, how many answers lack it. */
  unmeasured: number[]
  /** How many questions, counting each seed, lack pairs. */
  unpaired: number
  progress: Progress
  /** For someone who may not know whether reviewers differ. */
  isBlind: boolean
}

type Finding = Pick<Gate, 'demands' | 'faults'>

const NAMED_RUNS = 3
const isAbsent = (value: unknown): boolean => value === undefined || value === null
const fieldOf = (row: object, field: string): unknown =>
  Object.hasOwn(row, field) ? (row as Record<string, unknown>)[field] : undefined
export const lacks = (row: object, field: string): boolean => isAbsent(fieldOf(row, field))
export const blindNeeded = ({ review }: Settings): number => Math.max(2, review.reviewers)
const when = (condition: unknown, fault: GateFault): GateFault[] => (condition ? [fault] : [])

/** The first few runs that fail a test, with how many do, of how many. */
function runsThat(
  { runs }: Subject,
  fails: (run: Run, answers: number) => boolean,
): { runs: RunName[]; count: number; of: number } {
  const failing = runs.filter(({ run, answers }) => fails(run, answers))
  const named = failing.slice(0, NAMED_RUNS).map(({ run: { system, seed } }) => ({ system, seed }))
  return { runs: named, count: failing.length, of: runs.length }
}

function seeds({ settings, runs }: Subject): Finding {
  const seedsIn = (some: Subject['runs']): number[] => some.flatMap(({ run, answers }) => (answers ? run.seed : []))
  const systems = groupBy(runs, ({ run }) => run.system)
  const listed = settings.official.seeds
  const wanted = unique(listed.length ? listed : seedsIn(runs)).sort((a, b) => a - b)
  const problems = [...systems].flatMap(([system, some]) => {
    const own = seedsIn(some)
    return [
      { system, code: 'seeds_missing' as const, seeds: wanted.filter((seed) => !own.includes(seed)) },
      { system, code: 'seeds_unlisted' as const, seeds: own.filter((seed) => !wanted.includes(seed)) },
    ].filter((problem) => problem.seeds.length > 0)
  })
  const faults = Array.from(groupBy(problems, (one) => `${one.code} ${one.seeds}`).values(), (group) => ({
    code: group[0]!.code,
    seeds: group[0]!.seeds,
    systems: group.map(({ system }) => system),
    of: systems.size,
  }))
  return { demands: wanted, faults }
}

function coverage(subject: Subject): Finding {
  const { runs, questions, unpaired } = subject
  const present = sum(runs.map(({ answers }) => answers))
  if (present === 0) return { demands: [], faults: [{ code: 'no_answers' }] }
  const answers = runs.length * questions - present
  const short = runsThat(subject, (_, rows) => rows < questions)
  return {
    demands: [],
    faults: [
      ...when(answers, { code: 'answers_missing', answers, ...short }),
      ...when(unpaired, { code: 'unpaired', count: unpaired }),
    ],
  }
}

function doubleReview({ settings, progress }: Subject): Finding {
  const needed = blindNeeded(settings)
  const { sampled = FEWEST_SAMPLED, pairs = { reviewable: 0, reviewed: 0 } } = progress
  const short = (
    code: 'reviews_missing' | 'preferences_missing',
    { reviewed, reviewable }: typeof pairs,
  ): GateFault[] => when(reviewed < reviewable, { code, count: reviewed, of: reviewable, needed })
  const lacking = [...short('reviews_missing', progress), ...short('preferences_missing', pairs)]
  const faults = [
    ...when(sampled < FEWEST_SAMPLED, { code: 'small_sample', count: sampled, needed: FEWEST_SAMPLED }),
    ...lacking,
    ...when(lacking.length && settings.review.reviewers < needed, { code: 'one_reviewer' }),
    ...when(lacking.length && progress.hasSighted, { code: 'not_blind' }),
  ]
  const over = [...(sampled === progress.sampled ? ['sample'] : []), ...(progress.pairs ? ['pairs'] : [])]
  return { demands: [needed, ...over], faults }
}

const adjudicated = ({ progress: { disputed, disputesHaveTwins, sentBack, unsound }, isBlind }: Subject): Finding => ({
  demands: [],
  faults: isBlind
    ? [{ code: 'hidden' }]
    : [
        ...when(disputed, { code: 'disputed', answers: disputed, twins: disputesHaveTwins }),
        ...when(sentBack, { code: 'sent_back', answers: sentBack }),
        ...when(unsound, { code: 'unsound', answers: unsound }),
      ],
})

function controlled(subject: Subject): Finding {
  const demands = subject.settings.official.same
  const faults = demands.flatMap((field): GateFault[] => {
    const lacking = runsThat(subject, (run) => lacks(run, field))
    if (lacking.count) return [{ code: 'not_recorded', field, ...lacking }]
    const values = unique(subject.runs.map(({ run }) => canonical(run[field]))).length
    return when(values > 1, { code: 'differs', field, values })
  })
  return { demands, faults }
}

function conditions(subject: Subject): Finding {
  const required = subject.settings.official.require
  const faults = Object.entries(required).flatMap(([field, value]) => {
    const failing = runsThat(subject, (run) => !sameValue(fieldOf(run, field), value))
    return when(failing.count, { code: 'not_met', field, value, ...failing })
  })
  return { demands: Object.keys(required), faults }
}

function measured({ settings, unmeasured }: Subject): Finding {
  const demands = settings.official.measured
  const faults = demands.flatMap((field, at) =>
    when(unmeasured[at], { code: 'not_measured', field, answers: unmeasured[at]! }),
  )
  return { demands, faults }
}

function disclosed(subject: Subject): Finding {
  const demands = subject.settings.official.disclose
  const faults = demands.flatMap((field) => {
    const lacking = runsThat(subject, (run) => (fieldOf(run, field) ?? '') === '')
    return when(lacking.count, { code: 'not_disclosed', field, ...lacking })
  })
  return { demands, faults }
}

const RULES: Record<GateId, (subject: Subject) => Finding> = {
  seeds,
  coverage,
  double_review: doubleReview,
  adjudicated,
  controlled,
  conditions,
  measured,
  disclosed,
}

export const gatesOf = (subject: Subject): Gate[] =>
  GATE_IDS.map((id) => {
    const finding = RULES[id](subject)
    return { id, passed: finding.faults.length === 0, ...finding }
  })
