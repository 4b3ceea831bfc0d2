import { count, listOf, plural } from '../present/wording'
import { canonical, groupBy, sameValue, unique } from './collections'
import { blindCount, isSound, type DecidedAnswer } from './final-labels'
import { GATE_IDS, type GateId } from './gate-names'
import type { Gate } from './report-schema'
import { describeRun, isFailed, runKey, runsOf, type Run, type Study } from './study'

interface Subject {
  study: Study
  runs: Run[]
  decided: DecidedAnswer[]
}

/** What is missing, a sentence each, and what to say when nothing is. */
interface Finding {
  faults: string[]
  otherwise: string
}

const isAbsent = (value: unknown): boolean => value === undefined || value === null
const fieldOf = (row: object, field: string): unknown =>
  Object.hasOwn(row, field) ? (row as Record<string, unknown>)[field] : undefined
const seedList = (seeds: number[]): string => `seed${seeds.length === 1 ? '' : 's'} ${listOf(seeds)}`

function runList(some: Run[], all: Run[]): string {
  if (some.length === all.length && all.length > 1) return `all ${count(all.length)} runs`
  return some.length <= 2
    ? listOf(some.map(describeRun))
    : `${plural(some.length, 'run')} (${listOf(some.map(describeRun), 3)})`
}

function seeds({ study, runs }: Subject): Finding {
  const systems = unique(runs.map((run) => run.system)).sort()
  const answers = groupBy(study.answers, (answer) => answer.system)
  const listed = study.settings.official.seeds
  const wanted = unique(listed.length ? listed : study.answers.map((answer) => answer.seed)).sort((a, b) => a - b)
  const problems = systems.flatMap((system) => {
    const own = unique((answers.get(system) ?? []).map((answer) => answer.seed)).sort((a, b) => a - b)
    const missing = wanted.filter((seed) => !own.includes(seed))
    const extra = own.filter((seed) => !wanted.includes(seed))
    return [
      ...(missing.length ? [{ system, text: `Answers at ${seedList(missing)} are missing` }] : []),
      ...(extra.length ? [{ system, text: `The official rules do not list ${seedList(extra)}, used` }] : []),
    ]
  })
  const faults = [...groupBy(problems, (problem) => problem.text)].map(([text, group]) => {
    const all = group.length === systems.length && systems.length > 1
    return `${text} for ${
      all
        ? `all ${systems.length} systems`
        : listOf(
            group.map((problem) => problem.system),
            4,
          )
    }.`
  })
  return {
    faults,
    otherwise: wanted.length ? `Every system has answers at ${seedList(wanted)}.` : 'No seeds are required.',
  }
}

function coverage({ study, runs }: Subject): Finding {
  const otherwise = 'Every run has a row for every question.'
  if (study.answers.length === 0) return { faults: ['The study has no answers yet.'], otherwise }
  const rows = groupBy(study.answers, runKey)
  const short = runs.filter((run) => (rows.get(runKey(run))?.length ?? 0) < study.questions.length)
  const absent = runs.length * study.questions.length - study.answers.length
  const fault = `${plural(absent, 'answer is', 'answers are')} missing, from ${runList(short, runs)}.`
  return { faults: short.length ? [fault] : [], otherwise }
}

function doubleReview({ study, decided }: Subject): Finding {
  const { reviewers } = study.settings.review
  const needed = Math.max(2, reviewers)
  const reviewable = decided.filter(({ answer }) => !isFailed(answer))
  const done = reviewable.filter(({ humans }) => blindCount(humans) >= needed).length
  const otherwise = `Every answer has blind reviews from at least ${needed} people.`
  if (done === reviewable.length) return { faults: [], otherwise }
  const faults = [`${count(done)} of ${plural(reviewable.length, 'answer')} have blind reviews from ${needed} people.`]
  if (reviewers < needed) faults.push('The study asks for one reviewer per answer, and an official result needs two.')
  if (decided.some(({ humans }) => humans.some((review) => !review.blind)))
    faults.push('Reviews that were not blind do not count.')
  return { faults, otherwise }
}

function adjudicated({ study, decided }: Subject): Finding {
  const { reviewers } = study.settings.review
  const open = decided.filter(
    ({ humans, decisions }) => humans.length >= reviewers && decisions.some((d) => d.by === 'open'),
  )
  const unsound = decided.filter(({ humans, decisions }) =>
    decisions.some((d) => d.ruling && !isSound(d.ruling, humans)),
  )
  const faults: string[] = []
  if (open.length)
    faults.push(
      `${plural(open.length, 'answer has', 'answers have')} a dispute that is not resolved${open.some(({ humans }) => humans[0]!.copied) ? ', counting twins' : ''}.`,
    )
  if (unsound.length)
    faults.push(
      `${plural(unsound.length, 'answer has', 'answers have')} a resolution that was not blind, or was made by only some of its reviewers.`,
    )
  return { faults, otherwise: 'No dispute is open.' }
}

function controlled({ study, runs }: Subject): Finding {
  const fields = study.settings.official.same
  const faults = fields.flatMap((field) => {
    const lacking = runs.filter((run) => isAbsent(fieldOf(run, field)))
    if (lacking.length) return [`“${field}” is not recorded for ${runList(lacking, runs)}.`]
    const values = unique(runs.map((run) => canonical(run[field])))
    return values.length > 1 ? [`“${field}” has ${values.length} different values among the runs.`] : []
  })
  return {
    faults,
    otherwise: fields.length ? `All runs have the same ${listOf(fields)}.` : 'No setting is required to be equal.',
  }
}

function conditions({ study, runs }: Subject): Finding {
  const required = Object.entries(study.settings.official.require)
  const faults = required.flatMap(([field, value]) => {
    const failing = runs.filter((run) => !sameValue(fieldOf(run, field), value))
    return failing.length
      ? [`“${field}” must be ${JSON.stringify(value)}, which fails for ${runList(failing, runs)}.`]
      : []
  })
  return {
    faults,
    otherwise: required.length ? 'Every run met the required conditions.' : 'No run condition is required.',
  }
}

function measured({ study }: Subject): Finding {
  const fields = study.settings.official.measured
  const faults = fields.flatMap((field) => {
    const lacking = study.answers.filter((answer) => !isFailed(answer) && isAbsent(fieldOf(answer, field))).length
    return lacking ? [`“${field}” is missing for ${plural(lacking, 'answer')}.`] : []
  })
  return { faults, otherwise: fields.length ? `Every answer has ${listOf(fields)}.` : 'No measurement is required.' }
}

function disclosed({ study, runs }: Subject): Finding {
  const fields = study.settings.official.disclose
  const faults = fields.flatMap((field) => {
    const lacking = runs.filter((run) => (fieldOf(run, field) ?? '') === '')
    return lacking.length ? [`“${field}” is not filled in for ${runList(lacking, runs)}.`] : []
  })
  return { faults, otherwise: fields.length ? `Every run discloses ${listOf(fields)}.` : 'No disclosure is required.' }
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

export function gatesOf(study: Study, decided: DecidedAnswer[]): Gate[] {
  const runs = runsOf(study).sort((a, b) => (a.system === b.system ? a.seed - b.seed : a.system < b.system ? -1 : 1))
  return GATE_IDS.map((id) => {
    const { faults, otherwise } = RULES[id]({ study, runs, decided })
    return { id, passed: faults.length === 0, detail: faults.join(' ') || otherwise }
  })
}
